"""What the games' pictures share."""

from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageFont

# Pillow's own font has no Polish letters.
_FONTS = Path(__file__).parent / "fonts"


@cache
def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONTS / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"), size)


def png(image: Image.Image) -> bytes:
    """Encoded for speed: a picture is made for every turn."""
    buffer = BytesIO()
    image.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()
