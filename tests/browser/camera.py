"""A film for Chromium's fake camera."""

import io

from PIL import Image, ImageFilter


def flags_for(path):
    return "--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={path}"


def film(codes, path):
    """A video of each code as a camera would see it: tilted, soft and low in contrast. `None` is an empty frame.

    It is written in place, so a camera that is running sees the change.
    """
    path.touch()
    with path.open("r+b") as video:
        video.write(b"YUV4MPEG2 W960 H720 F5:1 Ip A1:1 C420jpeg\n")
        for code in codes:
            frame = Image.new("L", (960, 720), 30)
            if code:
                frame.paste(Image.open(io.BytesIO(code)).convert("L").resize((540, 540)), (210, 90))
            frame = frame.rotate(4, Image.BILINEAR).filter(ImageFilter.GaussianBlur(0.8)).point(lambda v: 40 + v * 0.7)
            video.write(b"FRAME\n" + frame.tobytes() + b"\x80" * (960 * 720 // 2))
