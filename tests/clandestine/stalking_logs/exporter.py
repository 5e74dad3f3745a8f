"""Writes a chat in DiscordChatExporter's layouts. A post is (time, name, words)."""

import csv
import json
from io import StringIO

_RULE = "=" * 62
_PICTURE = "https://pictures.invalid/map.png"


def as_text(posts, stamp="%m/%d/%Y %I:%M %p"):
    rows = [_RULE, "Guild: Safe House", "Channel: Town / tavern", "Topic: Open since 2019-01-02"]
    rows += [_RULE, ""]
    for at, name, words in posts:
        rows += [f"[{at:{stamp}}] {name}", words, ""]
        rows += ["{Attachments}", _PICTURE, "", "{Embed}", "A title", "Heron: its text", ""]
        rows += ["{Reactions}", "🍷 (2) 👀", ""]
    return "\n".join([*rows, _RULE, f"Exported {len(posts)} message(s)", _RULE, ""])


def as_csv(posts):
    out = StringIO()
    out.write("AuthorID,Author,Date,Content,Attachments,Reactions\r\n")
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(
        (9000, name, f"{at:%Y-%m-%dT%H:%M:%S}.0000000+00:00", words, _PICTURE, "🍷 (2)")
        for at, name, words in posts
    )
    return out.getvalue()


def as_json(posts):
    messages = [
        {
            "type": "Default",
            "timestamp": f"{at:%Y-%m-%dT%H:%M:%S}.123+00:00",
            "content": words,
            "author": {"id": "9000", "name": "someone", "nickname": name, "isBot": False},
            "attachments": [{"url": _PICTURE}],
            "reactions": [{"emoji": {"name": "🍷"}, "count": 2}],
        }
        for at, name, words in posts
    ]
    channel = {"name": "tavern", "topic": "Open since 2019-01-02"}
    whole = {"guild": {"name": "Safe House"}, "channel": channel, "messages": messages}
    return json.dumps(whole, indent=2, ensure_ascii=False)


def as_copied(posts):
    return "\n".join(f"{name} — {at:%d/%m/%Y %H:%M}\n{words}" for at, name, words in posts)
