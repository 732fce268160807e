"""The released queue of requests to a tray."""

from rolltray._released.keywords import with_old_keywords
from rolltray.tray.queues import StoredQueue


class Errands(StoredQueue):
    want = with_old_keywords(StoredQueue.want, errand="request")
    find = with_old_keywords(StoredQueue.find, errand_id="request_id")
    leave = with_old_keywords(StoredQueue.leave, errand_id="request_id")
    mark_sent = with_old_keywords(StoredQueue.mark_sent, errand="request")
    answer = with_old_keywords(StoredQueue.answer, errand="request")
