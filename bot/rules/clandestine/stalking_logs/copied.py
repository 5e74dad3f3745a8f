"""What Discord's own interface leaves in text that is copied from it, in any language."""

import re
from collections import Counter
from collections.abc import Callable

from bot.api import Refusal, echo, fold, tidy
from bot.rules.clandestine.stalking_logs import languages
from bot.rules.clandestine.stalking_logs.chat import LONGEST_HEADER, Chat

IN_ENGLISH = "Set Discord's language to English and copy it again, or export the chat."
# A picture is by far the commonest, and a file need not show its language in any other way.
_IMAGE = (
    "Image|Imagen|Imagem|Immagine|Imagine|Bild|Bilde|Billede|Afbeelding|Kuva|Kép|Obraz|Obrázek|"
    "Slika|Vaizdas|Görsel|Resim|Gambar|Hình ảnh|Εικόνα|Изображение|Зображення|इमेज|รูปภาพ|"
    "画像|图片|圖片|이미지"
)
_PLACEHOLDER = re.compile(rf"\ufffc|{_IMAGE}|GIF|Expand|Forwarded|Attachment file type: .*")
_SIZE = re.compile(r"[\d.,]+ ([KM][Bo]|[КМ]Б|[Bb]ytes)")
_FILE_NAME = re.compile(r"\S+\.\w{1,5}")
_FILE_TYPE = re.compile(r"[^:]{1,50}: ?[a-z]+")
_BRACKETED = re.compile(r"\[([^\]]{4,60})\](.*)")
_LONGEST_LABEL = 20


def with_english_stamps(lines: list[str], is_name: Callable[[str], bool]) -> tuple[list[str], bool]:
    """The lines, and whether their headers or dividers show another language."""
    rewritten, unread, is_foreign = [], dict[str, str](), False
    repeats = Counter[str]()
    for line in lines:
        name, dash, stamp = line.rpartition("—")
        if (bracketed := _BRACKETED.match(line)) and (
            english := languages.in_english(bracketed[1])
        ):
            line = f"[{english}]{bracketed[2]}"
        elif day := languages.long_date(line):
            line, is_foreign = day, True
        elif dash and len(line) <= LONGEST_HEADER:
            if english := languages.in_english(stamp):
                is_foreign |= english != tidy(stamp) or bool(re.match(r"\d+\.\d+\.", english))
                line = f"{name}— {english}"
            elif (not name or is_name(name)) and (words := languages.unread_words(stamp)):
                unread[words] = stamp.strip()
                repeats[words] += 1
        rewritten.append(line)
    for words, stamp in unread.items():
        if is_foreign or repeats[words] > 1:  # else it is only something that somebody said
            raise Refusal(f"I cannot tell the day from {echo(stamp)}. {IN_ENGLISH}")
    return rewritten, is_foreign


def drop_labels(chat: Chat, is_foreign: bool) -> None:
    """In another language, a label cannot be told from a bare word. The answer names those."""
    for message in chat.messages:
        said: list[str] = []
        for line in (each.removesuffix("(edited)").strip() for each in message.lines):
            if _SIZE.fullmatch(line):
                for part in (_FILE_NAME, _FILE_TYPE):
                    if said and part.fullmatch(said[-1]):
                        said.pop()
            elif not line or _PLACEHOLDER.fullmatch(line):
                continue
            elif is_foreign and _is_bare_word(line):
                chat.labels[line] = None
            else:
                said.append(line)
        message.lines = said


def _is_bare_word(line: str) -> bool:
    word = line.removeprefix("(").removesuffix(")")
    longest = _LONGEST_LABEL if word < "\u3000" else 4  # a Chinese sentence has no spaces either
    return len(word) <= longest and fold(word) == word.casefold()
