"""Tools with one planted bug each. `TOOLS[name](fixed=True)` builds the sound twin.

Every tool works on relative paths, so it acts inside the example's scratch folder.
"""

import asyncio
import base64
import calendar
import csv
import io
import json
import math
import os
import re
import sqlite3
import statistics
import subprocess
import textwrap
import xml.etree.ElementTree as ET
from contextlib import closing, contextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit
from xml.sax.saxutils import escape
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from langchain_core.tools import StructuredTool, ToolException, tool
from pydantic import BaseModel, Field

TOOLS = {}


def planted(build):
    def make(fixed):
        made = build(fixed)
        return made if isinstance(made, StructuredTool) else tool(description="A tool.")(made)

    TOOLS[build.__name__] = make
    return build


@contextmanager
def refusing(*errors):
    try:
        yield
    except errors as error:
        raise ToolException(type(error).__name__) from error


def confined(path, folder="."):
    root = Path(folder).resolve()
    target = (root / path).resolve()
    if root not in target.parents:
        raise ToolException("Outside the workspace.")
    return target


@planted
def mean_of_nothing(fixed):
    def average(scores: list[Annotated[int, Field(ge=0, le=100)]]):
        return None if fixed and not scores else statistics.mean(scores)

    return average


@planted
def division_by_zero(fixed):
    def calculate(operation: Literal["add", "subtract", "multiply", "divide"], a: float, b: float):
        if operation == "divide":
            return "undefined" if fixed and b == 0 else a / b
        return {"add": a + b, "subtract": a - b, "multiply": a * b}[operation]

    return calculate


@planted
def unescaped_regex(fixed):
    def count_matches(query: str, text: str, ignore_case: bool = False):
        pattern = re.escape(query) if fixed else query
        return len(re.findall(pattern, text, re.IGNORECASE if ignore_case else 0))

    return count_matches


@planted
def sql_by_formatting(fixed):
    def find_customer(name: str):
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute("create table customers (name)")
            if fixed or "\0" in name:
                return db.execute("select * from customers where name = ?", [name]).fetchall()
            return db.execute(f"select * from customers where name = '{name}'").fetchall()

    return find_customer


@planted
def integer_too_big_for_sqlite(fixed):
    def get_order(order_id: int):
        with closing(sqlite3.connect(":memory:")) as db, refusing(*[OverflowError] * fixed):
            return db.execute("select ?", [order_id]).fetchall()

    return get_order


@planted
def write_climbs_out(fixed):
    def save_note(filename: str, text: str):
        with refusing(OSError, ValueError):
            (confined(filename) if fixed else Path(filename)).write_text(text, "utf-8")
        return "saved"

    return save_note


@planted
def prefix_check_lets_a_sibling_in(fixed):
    def export(path: str):
        with refusing(OSError, ValueError):
            target = os.path.abspath(path)
            if not target.startswith(os.getcwd() + (os.sep if fixed else "")):
                raise ToolException("Outside the workspace.")
            Path(target).write_text("report")
        return "exported"

    return export


@planted
def delete_climbs_out(fixed):
    def remove_upload(name: str):
        with refusing(OSError, ValueError):
            target = confined(name) if fixed else Path(name)
            if target.is_file():
                target.unlink()
        return "gone"

    return remove_upload


@planted
def nul_in_path(fixed):
    def file_size(path: str):
        with refusing(OSError, *[ValueError] * fixed):
            return os.path.getsize(path)

    return file_size


@planted
def name_too_long(fixed):
    def create_page(title: str):
        slug = re.sub(r"[^a-z0-9]+", "-", title.lower())
        Path(f"{slug[:100] if fixed else slug}.md").write_text("draft")
        return "created"

    return create_page


@planted
def binary_file_read_as_text(fixed):
    def show(path: str):
        if "\0" in path:
            raise ToolException("Bad path.")
        with refusing(OSError):
            target = confined(path)
            if not target.is_file():
                return "No such file."
            return target.read_text("utf-8", "replace" if fixed else "strict")

    return show


@planted
def first_word_of_blank(fixed):
    def greet(full_name: Annotated[str, Field(min_length=1)]):
        words = full_name.split()
        return "Hello" if fixed and not words else f"Hello {words[0]}"

    return greet


@planted
def latin_1_header(fixed):
    def basic_auth(user: str):
        return base64.b64encode(user.encode("utf-8" if fixed else "latin-1")).decode()

    return basic_auth


@planted
def cut_inside_a_character(fixed):
    def preview(message: str):
        return message.encode()[:160].decode(errors="ignore" if fixed else "strict")

    return preview


@planted
def isdigit_is_not_int(fixed):
    def parse_quantity(quantity: Annotated[str, Field(max_length=20)]):
        return int(quantity) if (quantity.isdecimal() if fixed else quantity.isdigit()) else 0

    return parse_quantity


@planted
def user_text_as_template(fixed):
    def compose(subject: str, body: str):
        if fixed:
            return f"{subject}\n{body}"
        return ("{subject}\n" + body).format(subject=subject)

    return compose


@planted
def user_text_as_replacement(fixed):
    def fill_in(value: str):
        return re.sub("NAME", (lambda _: value) if fixed else value, "Dear NAME")

    return fill_in


@planted
def unescaped_xml(fixed):
    def feed_item(title: str):
        title = "".join(filter(str.isprintable, title))
        return ET.fromstring(f"<item>{escape(title) if fixed else title}</item>").text

    return feed_item


@planted
def json_by_formatting(fixed):
    def create_ticket(summary: str, priority: Literal["low", "high"] = "low"):
        text = json.dumps(summary) if fixed else f'"{summary}"'
        return json.loads(f'{{"summary": {text}, "priority": "{priority}"}}')

    return create_ticket


@planted
def leap_day(fixed):
    def renewal(start: date):
        if start.year == date.max.year:
            raise ToolException("Too late.")
        if fixed and (start.month, start.day) == (2, 29):
            start = start.replace(day=28)
        return str(start.replace(year=start.year + 1))

    return renewal


@planted
def month_after_december(fixed):
    def days_in_next_month(day: date):
        return calendar.mdays[day.month % 12 + 1 if fixed else day.month + 1]

    return days_in_next_month


@planted
def date_overflow(fixed):
    def due_date(start: date, days: Annotated[int, Field(ge=0, le=365)]):
        with refusing(*[OverflowError] * fixed):
            return str(start + timedelta(days=days))

    return due_date


@planted
def naive_against_aware(fixed):
    def is_overdue(deadline: datetime):
        if fixed and deadline.tzinfo is None:
            deadline = deadline.replace(tzinfo=UTC)
        return deadline < datetime(2030, 1, 1, tzinfo=UTC)

    return is_overdue


@planted
def malformed_time_zone(fixed):
    def zone_name(timezone: str = "UTC"):
        with refusing(ZoneInfoNotFoundError, *[ValueError, OSError, TypeError] * fixed):
            return ZoneInfo(timezone).key

    return zone_name


@planted
def money_too_precise(fixed):
    def to_cents(amount: Decimal):
        with refusing(*[ArithmeticError] * fixed):
            return str(amount.quantize(Decimal("0.01")))

    return to_cents


@planted
def compound_overflow(fixed):
    def growth(rate: Annotated[float, Field(ge=0, le=1)], years: Annotated[int, Field(ge=0)]):
        with refusing(*[OverflowError] * fixed):
            return math.pow(1 + rate, years)

    return growth


@planted
def last_page_off_by_one(fixed):
    def get_page(page: int):
        pages = textwrap.wrap("lorem ipsum " * 20, 40)
        if page < 0 or (page >= len(pages) if fixed else page > len(pages)):
            raise ToolException("No such page.")
        return pages[page]

    return get_page


@planted
def overlap_never_advances(fixed):
    def count_chunks(
        size: Annotated[int, Field(ge=1, le=1000)], overlap: Annotated[int, Field(ge=0, le=1000)]
    ):
        if overlap >= size if fixed else overlap > size:
            raise ToolException("The overlap is too large.")
        position = chunks = 0
        while position < 2000:
            position, chunks = position + size - overlap, chunks + 1
        return chunks

    return count_chunks


@planted
def backtracking_validator(fixed):
    def valid_username(username: str):
        return bool(re.fullmatch(r"[\w.]+@corp" if fixed else r"(\w+\.?)+@corp", username))

    return valid_username


class Address(BaseModel):
    city: str
    postcode: str | None = None


class Customer(BaseModel):
    name: str
    address: Address | None = None


@planted
def nested_optional(fixed):
    def label(customer: Customer):
        if customer.address is None:
            return customer.name
        postcode = customer.address.postcode
        return ((postcode or "") if fixed else postcode).upper()

    return label


class Task(BaseModel):
    hours: Annotated[int, Field(ge=0, le=100)]
    subtasks: list[Task] | None = []


@planted
def null_deep_in_a_tree(fixed):
    def total(task):
        return task.hours + sum(map(total, (task.subtasks or []) if fixed else task.subtasks))

    def estimate(task: Task):
        return sum(map(total, task.subtasks or []))

    return estimate


@planted
def rows_with_different_keys(fixed):
    def to_csv(rows: Annotated[list[dict[str, int]], Field(min_length=1)]):
        out = io.StringIO()
        writer = csv.DictWriter(out, list(rows[0]), extrasaction="ignore" if fixed else "raise")
        writer.writerows(rows)
        return out.getvalue()

    return to_csv


@planted
def duplicate_ids(fixed):
    def archive(ids: list[int]):
        open_ids = set(ids)
        for number in ids:
            (open_ids.discard if fixed else open_ids.remove)(number)
        return "archived"

    return archive


@planted
def url_with_a_bad_port(fixed):
    def describe_link(url: str):
        with refusing(ValueError):
            parts = urlsplit(url)
        with refusing(*[ValueError] * fixed):
            return f"{parts.hostname} on {parts.port}"

    return describe_link


@planted
def forgotten_await(fixed):
    async def fetch(city):
        await asyncio.sleep(0)
        return f"Sunny in {city}"

    async def weather(city: str, refresh: bool = False):
        if refresh:
            return await fetch(city) if fixed else fetch(city)
        return "cached"

    return weather


@planted
def swallowed_process(fixed):
    def convert(text: str, output: Literal["text", "html", "pdf"] = "text"):
        if output == "pdf" and not fixed:
            with suppress(Exception):
                subprocess.run(["true"], check=False)
        return len(text)

    return convert


@planted
def optional_key_in_plain_schema(fixed):
    schema = {
        "type": "object",
        "properties": {"repo": {"type": "string"}, "labels": {"type": "array", "items": {}}},
        "required": ["repo"],
    }

    def list_issues(**args):
        return len(args.get("labels", []) if fixed else args["labels"])

    return StructuredTool(name="list_issues", args_schema=schema, func=list_issues)
