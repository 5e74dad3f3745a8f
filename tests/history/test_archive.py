import json
import zlib
from datetime import UTC, datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.history import archive, transfer
from bot.history.archive import Entry, Record
from bot.history.verify import verify
from bot.rules.kernel.chance import Seal, fair_draw, fingerprint
from bot.rules.kernel.errors import Refusal

RECORD = Record(
    exported_at=datetime(2026, 1, 1, tzinfo=UTC),
    dice_thrown=1,
    seals=[Seal(first_position=0, fingerprint=fingerprint("ab"), seed="ab")],
    journal=[Entry(number=1, dice=[(0, 6, fair_draw("ab", 0, 6))], next_position=1)],
    entities={
        "campaign": [
            {
                "id": "only",
                "name": "C",
                "ruleset": "crosses",
                "guild_id": 1,
                "table_id": 2,
                "gms": [3],
            }
        ]
    },
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)


def zipped(members):
    result = BytesIO()
    with ZipFile(result, "w", ZIP_DEFLATED) as file:
        for name, data in members.items():
            file.writestr(name, data)
    return result.getvalue()


PACKED = zipped({"campaign.json": RECORD.model_dump_json()})


def outcome(data):
    try:
        verify(archive.dice_of([data]))
        arrival = transfer.Arrival("new")
        list(arrival.writes([data]))
        return arrival.state.live["campaign"]["only"].name
    except Refusal:
        return Refusal


@given(st.integers(0, len(PACKED) - 1), st.integers(0, 255), st.integers(0, 3))
def test_a_damaged_file_is_refused_or_reads_the_same(position, byte, cut):
    damaged = PACKED[:position] + bytes([byte]) + PACKED[position + cut :]
    assert outcome(damaged) in (Refusal, "C")


@given(st.data())
def test_any_value_anywhere_is_refused_or_read(data):
    record = holder = json.loads(RECORD.model_dump_json())
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not (holder[key] and isinstance(holder[key], dict | list) and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = data.draw(ANY_JSON)
    result = outcome(zipped({"campaign.json": json.dumps(record)}))
    assert result is Refusal or result == record["entities"]["campaign"][0]["name"]


def test_an_export_that_was_unzipped_and_zipped_again_in_a_folder_still_reads():
    members = {
        "Export/campaign.json": RECORD.model_dump_json(),
        "__MACOSX/Export/._campaign.json": "x",
    }
    assert outcome(zipped(members)) == "C"


def test_a_zip_bomb_is_refused_before_it_is_unpacked(monkeypatch):
    bomb = zipped({"campaign.json": b" " * 2000})
    monkeypatch.setattr(archive, "LARGEST_RECORD", 1000)
    monkeypatch.setattr(zlib, "decompressobj", None)
    with pytest.raises(Refusal, match="more than I take"):
        archive.dice_of([bomb])
