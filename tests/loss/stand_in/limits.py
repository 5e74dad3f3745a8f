"""Discord's limits on size and rate."""

from tests.loss import clock
from tests.loss.stand_in import shapes

MIB = 2**20
_ROW, _COMPONENTS_V2 = 1, 1 << 15


def too_big(body, files):
    embeds, parts = body.get("embeds") or [], list(shapes.parts_of(body))
    rows = [each for each in parts if each["type"] == _ROW]
    fields = [field for embed in embeds for field in embed.get("fields", [])]
    sizes_and_limits = [
        (len(body.get("content") or ""), 2000),
        (len(str(body.get("nonce", ""))), 25),
        (len(embeds), 10),
        (sum(map(len, shapes.text_of(body))), 6000),
        *((len(embed.get("title", "")), 256) for embed in embeds),
        *((len(embed.get("description", "")), 4096) for embed in embeds),
        *((len(embed.get("fields", [])), 25) for embed in embeds),
        *((len(field["value"]), 1024) for field in fields),
        *(_of_a_layout(body, parts) if body.get("flags", 0) & _COMPONENTS_V2 else [(len(rows), 5)]),
        *((len(row["components"]), 5) for row in rows),
        *((len(button["custom_id"]), 100) for button in shapes.buttons(body)),
        (len(files), 10),
        *((len(data), 20 * MIB) for data in files),
        (sum(map(len, files)), 25 * MIB),
    ]
    return any(size > limit for size, limit in sizes_and_limits)


def _of_a_layout(body, parts):
    return [
        (len(parts), 40),
        (sum(len(each.get("content", "")) for each in parts), 4000),
        (len(body.get("content") or "") + len(body.get("embeds") or ()), 0),
    ]


def slow_down(wait, *, everywhere=False):
    # Without Via, discord.py takes a 429 for a ban.
    body = {"message": "You are being rate limited.", "retry_after": wait, "global": everywhere}
    scope = {"X-RateLimit-Global": "true"} if everywhere else {}
    return shapes.respond(body, 429, {"Via": "1.1 stand-in", **scope})


class Bucket:
    def __init__(self, limit, seconds):
        self.limit, self.seconds = limit, seconds
        self.remaining, self.resets_at = limit, 0

    @property
    def wait(self):
        return max(self.resets_at - clock.seconds(), 0.001)

    @property
    def headers(self):
        return {
            "X-RateLimit-Bucket": "messages",
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(self.remaining),
            "X-RateLimit-Reset-After": f"{self.wait:.3f}",
        }

    def take(self):
        if clock.seconds() >= self.resets_at:
            self.remaining, self.resets_at = self.limit, clock.seconds() + self.seconds
        if not self.remaining:
            return False
        self.remaining -= 1
        return True
