// Listens to the table over a network that comes and goes.
//
// A phone that was locked, or that lost its Wi-Fi, may hold a socket that is dead and does not know
// it. So the socket is replaced on waking, and whenever the server's heartbeat is missed.

const RETRY_MS = 1000;
const GREETING_MS = 5000;
const SILENCE_MS = 25_000; // the server says something every 10 s

/**
 * It stops for good after a state that has `closed`.
 * @param {string} path
 * @param {string | null} secret Sent first, so that it is in no URL.
 * @param {(news: Json) => void} onNews
 * @param {(isUp: boolean) => void} onConnection
 */
export function keepListening(path, secret, onNews, onConnection) {
  let socket = null;
  let timer;
  let isOver = false;

  function drop() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
  function lost() {
    drop();
    onConnection(false);
    timer = setTimeout(connect, RETRY_MS);
  }
  function connect() {
    drop();
    if (isOver) return;
    let hasHeard = false;
    timer = setTimeout(lost, GREETING_MS);
    socket = new WebSocket(`ws://${location.host}${path}`);
    socket.onopen = () => secret && socket.send(secret);
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      clearTimeout(timer);
      timer = setTimeout(lost, SILENCE_MS);
      if (!hasHeard) onConnection(true);
      hasHeard = true;
      isOver = Boolean(news.state?.closed);
      if (isOver) drop();
      if (news.state) onNews(news);
    };
  }

  addEventListener("online", connect);
  addEventListener("offline", () => !isOver && lost());
  document.addEventListener("visibilitychange", () => !document.hidden && connect());
  connect();
}
