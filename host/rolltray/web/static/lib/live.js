// Listens to the server, and finds it again by itself after a restart.

const RETRY_MS = 500;

/** @type {(path: string, onNews: (news: Json) => void, onConnection?: (isUp: boolean) => void) => void} */
export function listen(path, onNews, onConnection) {
  const socket = new WebSocket(`ws://${location.host}${path}`);
  socket.onopen = () => onConnection?.(true);
  socket.onmessage = (message) => onNews(JSON.parse(message.data));
  socket.onclose = () => {
    onConnection?.(false);
    setTimeout(() => listen(path, onNews, onConnection), RETRY_MS);
  };
}
