"""The class list, as a spreadsheet or a platform saved it, and whose submission is whose."""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.submissions import Submission
from grader.errors import GraderError

MAX_ROSTER_BYTES = 8 << 20
# Each field's headings, the best first, without case, spaces or punctuation.
HEADINGS = {
    "name": ("student", "name", "studentname", "fullname"),
    "first": ("firstname", "givenname", "first"),
    "last": ("lastname", "surname", "familyname", "last"),
    "id": ("id", "identifier", "userid", "studentid", "idnumber", "studentnumber", "sid"),
    "sis_id": ("sisuserid",),
    "login": ("sisloginid", "login", "loginid", "username", "githubusername", "netid"),
    "email": ("email", "emailaddress"),
    "section": ("section",),
}


@dataclass(frozen=True)
class Person:
    name: str
    id: str = ""
    sis_id: str = ""
    login: str = ""
    email: str = ""
    section: str = ""
    from_canvas: bool = False  # so that `id` is Canvas's own

    @property
    def canvas_id(self) -> str:
        """Any other kind of id in Canvas's column could be another student's."""
        return _number(self.id) if self.from_canvas else ""


def read_roster(path: Path) -> list[Person]:
    try:
        if path.stat().st_size > MAX_ROSTER_BYTES:
            raise GraderError(f"The roster {path} is larger than {MAX_ROSTER_BYTES >> 20} MiB.")
        text = path.read_text(encoding="utf-8-sig")
        tables = [
            list(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)) for mark in ",;\t|"
        ]
    except (UnicodeDecodeError, csv.Error):
        raise GraderError(f'The roster {path} is not UTF-8 CSV text. Save it again as "CSV UTF-8".') from None
    # The header is the early row that names the most columns, under whichever separator.
    headers = [(_columns(row), table[line + 1 :]) for table in tables for line, row in enumerate(table[:20])]
    columns, rows = max(headers, key=lambda header: len(header[0]), default=({}, []))
    if columns.keys() <= {"section", "first"}:
        raise GraderError(f"The roster {path} needs a header row with a Name, ID, Login or Email column.")
    people = []
    for row in rows:
        cells = {
            field: " ".join(row[column].split()) for field, column in columns.items() if column < len(row)
        }
        parts = " ".join(filter(None, (cells.pop("first", ""), cells.pop("last", ""))))
        known_by = [
            cells.pop("name", ""),
            parts,
            *(cells.get(field) for field in ("login", "email", "id", "sis_id")),
        ]
        name = next(filter(None, known_by), "")
        if _key(name) not in ("", "pointspossible") and _columns(row) != columns:
            people.append(Person(name, **cells, from_canvas="sis_id" in columns))
    if not people:
        raise GraderError(f"The roster {path} lists nobody.")
    return list(dict.fromkeys(people))


def match(people: Sequence[Person], students: Sequence[Submission]) -> dict[str, Person]:
    """The person for each submission's folder, where each can only be the other's."""
    by_id: dict[str, set[Person]] = defaultdict(set)
    by_name: dict[str, set[Person]] = defaultdict(set)
    for person in people:
        by_id[_number(person.id)].add(person)
        for name in _spellings(person):
            by_name[name].add(person)
    found = {}
    for student in students:
        numbered = by_id[_number(student.id)] if student.id else set()
        named = by_name[_number(student.name)] | by_name[_key(student.name)]
        if student.source == "canvas" and people and people[0].from_canvas:
            fits = numbered  # the ids are of one kind, so a namesake is somebody else
        else:
            fits = numbered & named if numbered and named else numbered | named
        if len(fits) == 1:
            (found[student.folder],) = fits
    claims = Counter(found.values())
    return {folder: person for folder, person in found.items() if claims[person] == 1}


def _columns(row: list[str]) -> dict[str, int]:
    keys = [_key(cell) for cell in row]
    found = {field: [keys.index(name) for name in names if name in keys] for field, names in HEADINGS.items()}
    return {field: columns[0] for field, columns in found.items() if columns}


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _number(text: str) -> str:
    """Spreadsheets drop an id's zeros or add `.0`, and Moodle writes "Participant 123"."""
    found = re.fullmatch(r"(?:participant )?0*(\d+)(?:[.,]0+)?", text, re.IGNORECASE)
    return found[1] if found else _key(text)


def _spellings(person: Person) -> set[str]:
    words = person.name.replace(",", " ").split()
    orders = ("".join(words[start:] + words[:start]) for start in range(len(words)))
    accounts = (person.login, person.email, person.email.partition("@")[0], person.login.partition("@")[0])
    return {*map(_key, (*orders, *accounts)), _number(person.id), _number(person.sis_id)} - {""}
