"""Photos of real dice, and the virtual tray, for scenes on the page."""

from base64 import b64encode

import cv2

from rolltray.camera.source import DEMO_CLIP
from tests.web.player import click, sees

D6_AT_S, D4_AT_S = 4.5, 10.5  # when the demo clip shows a 3 and a 6, and a 1, a 4 and a 2
DROP = """(photos) => {
    const dataTransfer = new DataTransfer();
    for (const photo of photos) {
        const bytes = Uint8Array.from(atob(photo), (letter) => letter.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], "dice.jpg"));
    }
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def still(seconds):
    clip = cv2.VideoCapture(str(DEMO_CLIP))
    clip.set(cv2.CAP_PROP_POS_MSEC, 1000 * seconds)
    return clip.read()[1]


def doubtful():
    """A 3, and a second d6 that the frame cuts off."""
    return still(D6_AT_S)[:, :672]


def drop(page, *pictures):
    page.evaluate(DROP, [b64encode(cv2.imencode(".jpg", each)[1]).decode() for each in pictures])


def plug_in(page, button="Try the virtual tray"):
    click(page, button)
    sees(page, ".whose", "Tray's table · connected")
