// Listens to the server, and finds it again by itself after a restart.

export function listen(path, onNews, onConnection = null) {
  const socket = new WebSocket(`ws://${location.host}${path}`);
  socket.onopen = () => onConnection?.(true);
  socket.onmessage = (message) => onNews(JSON.parse(message.data));
  socket.onclose = () => {
    onConnection?.(false);
    setTimeout(() => listen(path, onNews, onConnection), 500);
  };
}
