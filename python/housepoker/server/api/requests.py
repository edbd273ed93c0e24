"""What clients send."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from housepoker.games.records import Json
from housepoker.server.fairness import CLIENT_SEED
from housepoker.server.jobs.accounts import MAX_PASSWORD, MIN_PASSWORD
from housepoker.server.jobs.play import Order
from housepoker.table import action_from_json, action_kinds

MAX_ID = 2**53 - 1
Id = Annotated[int, Field(ge=1, le=MAX_ID)]
Label = Annotated[str, Field(pattern=f"^{CLIENT_SEED}$")]
Currency = Annotated[str, Field(pattern="^[A-Za-z]{3}$", examples=["USD"])]
Name = Annotated[str, Field(description="1 to 24 printable characters.", examples=["Ann"])]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewGuest(Message):
    name: Name | None = None
    currency: Currency | None = None


class Login(Message):
    name: Name
    password: str = Field(max_length=MAX_PASSWORD)


class NewAccount(Message):
    name: Name
    password: str = Field(min_length=MIN_PASSWORD, max_length=MAX_PASSWORD)
    currency: Currency | None = None


class AnySeat(Message):
    tier: int = Field(0, ge=0, le=99)
    reserve: bool = False
    alone: bool = False


class TakeSeat(Message):
    seat: int | None = Field(None, ge=1, le=99)
    reserve: bool = False


class Act(Message):
    id: Label = Field(description="Your name for this action; a repeat is harmless.")
    token: str = Field(pattern="^[a-z0-9_.]{1,64}$", description="From `view.you.token`.")
    action: dict[str, Any] = Field(examples=[{"type": "bet", "cents": 500}])
    client_seed: Label | None = None

    def order(self, table_id: int) -> Order:
        return Order(table_id, self.id, self.token, action_from_json(self.action), self.client_seed)


def action_schemas() -> dict[str, Json]:
    """Of every family's actions too. `Act` leaves the reading to the table."""
    schemas = {}
    for name, kind in action_kinds().items():
        schema = schemas[f"Action.{name}"] = TypeAdapter(kind).json_schema()
        schema["properties"] = {"type": {"enum": [name]}, **schema["properties"]}
        schema["required"] = ["type", *schema.get("required", ())]
        schema.pop("additionalProperties", None)
    return schemas


class Front(Message):
    front: list[str] | str = Field(examples=[["As", "Kd"]])


class Answer(Message):
    admit: bool


class Say(Message):
    text: str = Field(description="1 to 200 printable characters.")


class NewReport(Message):
    reason: str = Field(description="1 to 500 printable characters.")
    accused: Name | None = None


class Void(Message):
    round: Id
    offenders: list[int] = Field([], max_length=99, description="Seats that forfeit their stakes.")
    reason: str


class NewRate(Message):
    rate: str = Field(examples=["1.08"])


class Discontinue(Message):
    notice: str
    successor: str


class SocketAct(Act):
    type: Literal["act"]
    table: Id


class Watch(Message):
    type: Literal["watch"]
    table: Id | None


class Ping(Message):
    type: Literal["ping"]


SOCKET_MESSAGE: TypeAdapter[SocketAct | Watch | Ping] = TypeAdapter(
    Annotated[SocketAct | Watch | Ping, Field(discriminator="type")]
)


def explain(problem: Any) -> str:
    """One of pydantic's errors in words. Its input is left out, since it may be a password."""
    place = ".".join(str(part) for part in problem["loc"] if part != "body")
    if problem["type"] == "json_invalid":
        return "this is not JSON"
    if not place and isinstance(problem.get("input"), bytes):
        return "send the body as JSON, with the header 'Content-Type: application/json'"
    return f"{place[:60] or 'the message'}: {problem['msg'][:1].lower()}{problem['msg'][1:200]}"
