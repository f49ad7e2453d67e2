"""Links for other devices, with their QR codes."""

from fastapi import Request
from pydantic import BaseModel

from sixsides.web.http.visitors import Site
from sixsides.web.listening import is_shared, network_addresses, page_address


class SharedLink(BaseModel):
    link: str
    qr_code: list[str]
    """Its rows, with 1 for dark."""
    is_local: bool
    """Whether only the server's own machine can open the link."""

    @classmethod
    def to(cls, request: Request, address: str) -> "SharedLink":
        """Put a secret after a #, which never reaches a server or its log."""
        import segno

        base = _base(request)
        link = f"{base or request.base_url}{address}"
        rows = ["".join(map(str, row)) for row in segno.make_qr(link, mask=0).matrix]
        return cls(link=link, qr_code=rows, is_local=base is None)


def _base(request: Request) -> str | None:
    site: Site = request.app.state.site
    if site.public_origin:
        return f"{site.public_origin}/"
    if is_shared(request.url.hostname or ""):
        return str(request.base_url)
    # The host has opened the page as 127.0.0.1, which means something else to a phone.
    addresses = network_addresses(site.host)
    return page_address(addresses[0], request.url.port or 80) if addresses else None
