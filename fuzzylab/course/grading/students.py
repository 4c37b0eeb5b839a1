"""Settle who is who: which files are one student's, and what they are called in the workbook."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from .names import Matcher
from .platforms import version_1_name
from .register import HandIn
from .rosters import Person, Roster

SKIP = "skip"


@dataclass
class Student:
    """The `person` is from the roster, and `told` is who the instructor says this is.

    A row of the workbook is theirs if it has their `name` or one of their `own_names`. With one of
    their `shared_names`, it is theirs only if it shows their answer.
    """

    name: str
    hand_ins: list[HandIn] = field(default_factory=list)
    person: Person | None = None
    told: str = ""
    own_names: set[str] = field(default_factory=set)
    shared_names: set[str] = field(default_factory=set)


def _known_as(student: Student) -> set[str]:
    """All that a student has been called, or that an instructor might call them."""
    names = {student.name, student.told}
    for file, owner, *_ in student.hand_ins:
        stem = re.sub(r"\.ipynb$|/.*", "", file)
        names |= {owner.name, owner.person, stem, version_1_name(file)}
    if student.person:
        names |= {str(student.person), student.person.name, *student.person.ids}
    return {name.casefold() for name in names if name}


def gather(
    hand_ins: list[HandIn], roster: Roster | None, told: dict[HandIn, str], title: str
) -> list[Student]:
    """The students, and then those of the roster who handed in nothing.

    `told` is the instructor's word on some files: whose each is, or "skip".
    """
    owners = {x.owner for x in hand_ins}
    matcher = Matcher(roster, owners, title) if roster else None
    people = {owner: matcher.by_owner(owner) if matcher else None for owner in owners}
    by_name = {owner.name.casefold(): person for owner, person in people.items()}
    groups: dict[Person | str, list[HandIn]] = defaultdict(list)
    for hand_in in hand_ins:
        word = told.get(hand_in, "")
        if word.casefold() == SKIP:
            continue
        person = people[hand_in.owner]
        if word:
            person = matcher and matcher.by_text(word) or by_name.get(word.casefold())
        groups[person or (word or hand_in.owner.name).casefold()].append(hand_in)

    students = []
    for who, files in groups.items():
        person = who if isinstance(who, Person) else None
        word = next((told[x] for x in files if x in told), "")
        named = sorted((x for x in files if x not in told), key=lambda x: not x.content)
        name = named[0].owner.name if named else str(person or word)
        students.append(Student(name, files, person, word))
    if roster:
        absent = [person for person in roster.people if person not in groups]
        students += [Student(str(person), person=person) for person in absent]

    seen: Counter[str] = Counter()
    for student in students:
        seen[student.name.casefold()] += 1
        if seen[student.name.casefold()] > 1:
            student.name += f" #{seen[student.name.casefold()]}"
    claims = Counter(name for student in students for name in _known_as(student))
    for student in students:
        student.own_names = {name for name in _known_as(student) if claims[name] == 1}
        student.shared_names = _known_as(student) - student.own_names
    return students
