"""What a bug hears, and what a search finds."""

import pytest

from bot.rules.crosses.intelligence.database import Entry
from bot.rules.crosses.intelligence.matching import Query, mentions


@pytest.mark.parametrize(
    ("text", "name", "named"),
    [
        ("What of OWL’s trip?", "Owl", True),
        ("_owl_", "Owl", True),
        ("O.W.L.", "Owl", True),
        ("a bowl of owls", "Owl", False),
        ("ask red-fox", "Red Fox", True),
        ("a red box", "Red Fox", False),
        ("agent 0071", "007", False),
        ("梟は誰だ", "梟", True),
        ("Owlは誰だ", "Owl", True),
        ("राम कहाँ है", "राम", True),
        ("आराम करो", "राम", False),
        ("यह काल है", "कल", False),
        ("까치는 어디에", "까치", True),
        ("서울에서", "울", False),
        ("أين الصقر", "صقر", True),
        ("Find Who?! (Me) now", "Who?! (Me)", True),
        ("is dark raven 99 here", "Dark_Raven99", True),
    ],
)
def test_naming_a_codename(text, name, named):
    assert mentions(text, name) is named


@pytest.mark.parametrize(
    ("query", "keywords", "found"),
    [
        ("crates at the docks", ("crate", "dock"), True),
        ("a crate", ("crates",), True),
        ("ferries", ("ferry",), True),
        ("BOXES", ("box",), True),
        ("the ferryman", ("ferrymen",), True),
        ("war heads", ("warhead",), True),
        ("manifest", ("crate",), True),
        ("smugglers", ("crate",), True),
        ("kgb", ("crate",), True),
        ("what is the news from Oslo", ("crate",), False),
        ("a crater in the docket", ("crate", "dock"), False),
        ("it is", ("I",), False),
    ],
)
def test_a_search_finds_plurals_and_the_words_of_a_title(query, keywords, found):
    entry = Entry(title="The smuggler’s manifest, from the KGB", keywords=keywords)
    assert bool(entry.score(Query(query))) is found


def test_a_title_outranks_a_keyword_and_that_a_titles_word():
    entries = [Entry(title="Night ferry"), Entry(title="Log", keywords=("ferry",))]
    entries.append(Entry(title="Night steward"))
    first, second, third = (entry.score(Query("the night ferry")) for entry in entries)
    assert first > second > third > 0


TITLES = {
    "Les papiers du consul": (["le consul", "papier"], ["les quais", "les", "du vin"]),
    "Die Akte des Konsuls": (["Akte"], ["die Brücke", "des Nachts"]),
    "Los papeles del cónsul": (["papeles"], ["los muelles del puerto"]),
    "Le carte dell’ambasciata": (["l'ambasciata"], ["dell'albergo"]),
    "Het huis van de consul": (["huis"], ["het schip van Tael"]),
    "Письмо для консула": (["письмо"], ["билет для неё"]),
    "The van at the door": (["van", "doors"], ["the quay"]),
    "Cold war": (["war"], []),
    "Flight over the Andes": (["andes"], ["salt and pepper"]),
    "राजदूत की गुप्त फ़ाइल": (["राजदूत", "गुप्त", "फ़ाइल कहाँ है"], ["जहाज़ की सूची", "राज"]),
    "जासूस के लिए घर": (["घर", "जासूस"], ["उसके लिए"]),
    "領事の秘密書類": (["領事", "書類", "秘密はどこ"], ["港の倉庫", "の", "事件"]),
    "港で盗まれたスパイリスト": (["港", "スパイ", "リストはどこ"], ["空港", "頼まれた", "パイ"]),
    "ひみつの手紙のうわさ": (["ひみつ", "手紙", "うわさはどこ"], ["船のなまえ"]),
    "KGBについて": (["kgb", "KGBの男"], ["船について"]),
    "领事的秘密文件": (["文件", "领事在哪里"], ["港口的船"]),
    "영사의 비밀문서": (["영사", "영사는 어디에", "비밀", "문서를"], ["항구의 창고", "의"]),
    "배에 대한 기록": (["배", "기록"], ["영사에 대한 소문", "배우"]),
    "เอกสารของกงสุล": (["กงสุล"], ["ของ", "เรือของเขา"]),
}


@pytest.mark.parametrize("title", TITLES)
def test_a_titles_telling_words_find_it_in_any_language_and_its_small_words_do_not(title):
    finding, missing = TITLES[title]
    found = [each for each in (*finding, *missing) if Entry(title=title).score(Query(each))]
    assert found == finding


async def test_a_search_in_discord_finds_by_a_word_and_not_by_an_article(stage, gm, kestrel):
    for title in ("Les papiers du consul", "राजदूत की फ़ाइल", "領事の書類", "영사의 문서"):
        await gm.do("handler database", title=title, text=f"Inside {title}")
    assert "No record matches" in await kestrel.do("spy search", query="les quais")
    for query in ("consul", "राजदूत", "書類", "영사"):
        assert (await kestrel.do("spy search", query=query)).count("Inside") == 1
