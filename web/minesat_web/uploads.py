"""What a page sends, within the limits of a file."""

from starlette.requests import Request

from minesat.formats import Source, room_for

LONGEST_NAME = 120


async def upload_in(request: Request, name: str = "the file") -> Source:
    """One that is too large is refused as soon as that shows."""
    name, data = request.query_params.get("name", name)[-LONGEST_NAME:], bytearray()
    async for chunk in request.stream():
        data += chunk
        room_for(name, bytes(data[:64]), len(data))
    return Source(name, bytes(data))
