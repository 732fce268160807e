"""The cameras that are plugged in, and how one is known again after the indexes reshuffle."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

import cv2
import cv2_enumerate_cameras

from rolltray.camera.faults import CameraFault
from rolltray.errors import RolltrayError


@dataclass(frozen=True)
class Device:
    name: str
    usb: str | None
    """Vendor and product, as in 046d:0825."""
    port: str
    """Where it is plugged in. It tells two cameras of one model apart."""
    index: int
    path: str


def backend() -> int:
    backends = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
    return backends.get(sys.platform, cv2.CAP_V4L2)


def plugged_in() -> list[Device]:
    found = []
    for each in sorted(
        cv2_enumerate_cameras.enumerate_cameras(backend()), key=lambda each: each.index
    ):
        usb = None if None in (each.vid, each.pid) else f"{each.vid:04x}:{each.pid:04x}"
        path = each.path or ""
        found.append(Device(each.name or path, usb, _port(path), each.index, path))
    return found


def notice_changes() -> None:
    """The main thread must call this now and then, for as long as other threads look for cameras.

    macOS tells a process that a camera came or went only through the main thread's run loop.
    """
    if sys.platform == "darwin":
        import AVFoundation  # noqa: PLC0415 (cv2-enumerate-cameras brings it, on macOS alone)

        now = AVFoundation.NSDate.dateWithTimeIntervalSinceNow_(0)
        AVFoundation.NSRunLoop.currentRunLoop().runUntilDate_(now)


def _port(path: str) -> str:
    """Linux numbers /dev/video* in the order of arrival, but sysfs names the socket."""
    link = Path("/sys/class/video4linux", Path(path).name, "device")
    return str(link.resolve()) if path.startswith("/dev/video") and link.exists() else path


def pick(typed: str, devices: list[Device]) -> Device:
    """The camera with this number in the list (from 1), path, name or part of a name."""
    wanted = typed.strip().casefold()
    for matches in (
        [each for place, each in enumerate(devices, 1) if wanted in (str(place), each.path)],
        [each for each in devices if wanted == each.name.casefold()],
        [each for each in devices if not wanted.isdigit() and wanted in each.name.casefold()],
    ):
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise RolltrayError(f'"{typed}" fits several cameras. Give a number: {menu(devices)}.')
    way = f"The cameras are: {menu(devices)}" if devices else "No camera is plugged in"
    raise RolltrayError(f'There is no camera or video file called "{typed[:200]}". {way}.')


def menu(devices: list[Device]) -> str:
    return ", ".join(f"{place} ({each.name})" for place, each in enumerate(devices, 1))


def locate(name: str, usb: str | None, port: str, twin: bool, devices: list[Device]) -> Device:
    """The remembered camera and no other. One with a `twin` of its model must keep its port."""
    alike = [each for each in devices if (each.name, each.usb) == (name, usb)]
    same = [each for each in alike if each.port == port]
    if same or (len(alike) == 1 and not twin):
        return (same or alike)[0]
    way = "Plug it into the port that it had" if alike else "Plug it in"
    raise CameraFault("missing", f"{name} is not connected. {way}, or choose another camera.")


def forbidden(device: Device) -> str | None:
    """The way out, if the system will not let this program use the camera."""
    if sys.platform == "darwin":
        return _forbidden_on_macos()
    if sys.platform == "win32":
        import winreg  # noqa: PLC0415 (Windows alone has it)

        key = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore"
        for root in (winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER):
            for branch in (r"\webcam", r"\webcam\NonPackaged"):
                try:
                    with winreg.OpenKey(root, key + branch) as setting:
                        if winreg.QueryValueEx(setting, "Value")[0] == "Deny":
                            return "Let desktop apps use the camera, in Settings, Privacy, Camera."
                except OSError:
                    continue
    elif os.path.exists(device.path) and not os.access(device.path, os.R_OK | os.W_OK):
        return "Join the video group (sudo usermod -aG video $USER), then log in again."
    return None


def _forbidden_on_macos() -> str | None:
    """OpenCV can ask for permission only from the main thread, so it is asked for here."""
    import AVFoundation  # noqa: PLC0415 (cv2-enumerate-cameras brings it, on macOS alone)

    system, video = AVFoundation.AVCaptureDevice, AVFoundation.AVMediaTypeVideo
    answer = system.authorizationStatusForMediaType_(video)
    if answer == AVFoundation.AVAuthorizationStatusAuthorized:
        return None
    if answer == AVFoundation.AVAuthorizationStatusNotDetermined:
        system.requestAccessForMediaType_completionHandler_(video, lambda granted: None)
        return "Allow it when macOS asks, and try again. If it never asks, use the Terminal app."
    return "Allow your terminal in System Settings, Privacy & Security, Camera."
