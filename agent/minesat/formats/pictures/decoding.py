"""A picture's bytes as pixels, as a viewer would show them."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps

from minesat.errors import BadInput
from minesat.formats.screenshot import NOT_READ, picture_kind
from minesat.limits import MAX_PIXELS

BACKDROP = "white"  # behind whatever is transparent
TOO_LARGE = f"over the limit of {MAX_PIXELS // 10**6} million pixels: crop it to the board"


def decode(data: bytes) -> Image.Image:
    kind = picture_kind(data)
    assert kind is not None
    if kind in NOT_READ:
        raise BadInput(f"this is a picture in {kind}, which is not read: save it as PNG or JPEG")
    try:
        with warnings.catch_warnings(action="ignore"):  # of sizes and of metadata
            image: Image.Image = Image.open(BytesIO(data), formats=[kind])
            if image.width * image.height > MAX_PIXELS:
                raise BadInput(f"this picture is {image.width}x{image.height}, {TOO_LARGE}")
            ImageOps.exif_transpose(image, in_place=True)
            return _as_rgb(image)
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise BadInput(f"this picture is {TOO_LARGE}") from None
    except MemoryError:
        raise
    except Exception:  # Pillow's decoders raise all sorts
        raise BadInput(f"this {kind} picture is damaged or cut short") from None


def _as_rgb(image: Image.Image) -> Image.Image:
    image.load()
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip
        image = image.point(lambda value: value / 257)
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    flat = Image.new("RGB", image.size, BACKDROP)
    flat.paste(image, mask=image)
    return flat
