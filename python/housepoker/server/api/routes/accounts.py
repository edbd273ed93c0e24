from fastapi import APIRouter, Request, Response

from housepoker.games.records import Json
from housepoker.server import limits
from housepoker.server.api import requests, responses
from housepoker.server.api.dependencies import (
    AnySession,
    CurrentPlayer,
    CurrentSession,
    TheCasino,
    address_of,
    casino_of,
)
from housepoker.server.api.family_routes import pages_of
from housepoker.server.errors import Refusal
from housepoker.server.jobs import accounts
from housepoker.server.logs import log
from housepoker.server.storage.store import Store

router = APIRouter(prefix="/api", tags=["Sessions"])


def _welcome(request: Request, response: Response, session: Json) -> Json:
    response.set_cookie(
        casino_of(request).cookie,
        session["token"],
        max_age=round(casino_of(request).settings.session_seconds),
        httponly=True,
        samesite="strict",
        secure=request.url.scheme == "https",
    )
    log("signed_in", player=session["player"]["id"], role=session["player"]["role"])
    return session


@router.post("/guests", response_model=responses.SignedIn)
async def new_guest(
    casino: TheCasino, request: Request, response: Response, body: requests.NewGuest | None = None
) -> Json:
    """Start to play, with no password."""
    wish = body or requests.NewGuest()
    casino.limiter.take(limits.NEWCOMERS, address_of(request))
    name = None if wish.name is None else accounts.clean_name(wish.name)

    def job(store: Store) -> Json:
        return accounts.sign_in(store, accounts.register(store, name, wish.currency, "guest", None))

    return _welcome(request, response, await casino.change(job))


@router.post("/accounts", response_model=responses.SignedIn)
async def new_account(
    casino: TheCasino,
    request: Request,
    response: Response,
    session: AnySession,
    body: requests.NewAccount,
) -> Json:
    """Open an account. A guest keeps balance, currency and history, and gets a new session."""
    casino.limiter.take(limits.NEWCOMERS, address_of(request))
    name = accounts.clean_name(body.name)
    hashed = await casino.with_password(lambda: accounts.hash_password(body.password))

    def job(store: Store) -> Json:
        if session and session.player.role == "guest":
            return accounts.sign_in(store, accounts.keep_guest(store, session.player, name, hashed))
        return accounts.sign_in(
            store, accounts.register(store, name, body.currency, "player", hashed)
        )

    return _welcome(request, response, await casino.change(job))


@router.post("/sessions", response_model=responses.SignedIn)
async def sign_in(
    casino: TheCasino, request: Request, response: Response, body: requests.Login
) -> Json:
    """Sign in with a name and a password."""
    casino.limiter.take(limits.SIGN_INS, address_of(request))
    name = accounts.clean_name(body.name)
    row = await casino.read(lambda tx: accounts.find(tx, name))
    casino.limiter.take(limits.SIGN_INS_BY_NAME, row.id if row else name)
    stored = row.password_hash if row else None
    wrong = Refusal("bad_login", "the name or the password is wrong")
    if not await casino.with_password(lambda: accounts.password_matches(stored, body.password)):
        log("sign_in_refused", address=address_of(request))
        raise wrong

    def job(store: Store) -> Json:
        # The account may have changed while the password was being checked.
        current = accounts.find(store.tx, name)
        if current is None or current.password_hash != stored:
            raise wrong
        return accounts.sign_in(store, accounts.as_player(current))

    return _welcome(request, response, await casino.change(job))


@router.delete("/sessions/current", status_code=204)
async def sign_out(casino: TheCasino, session: CurrentSession, response: Response) -> None:
    """End this session, and close its sockets."""
    await casino.change(lambda store: accounts.sign_out(store, session))
    casino.seen.discard(session.player.id)
    response.delete_cookie(casino.cookie, httponly=True, samesite="strict")


@router.get("/session", response_model=responses.Visitor)
async def visitor(casino: TheCasino, session: AnySession) -> Json:
    """Who is signed in, if anyone, and the pages that the games here add to the browser client."""
    pages = list(pages_of(rules.family for rules in casino.settings.games))
    return {"player": await me(casino, session.player) if session else None, "pages": pages}


@router.get("/me", response_model=responses.Profile)
async def me(casino: TheCasino, player: CurrentPlayer) -> Json:
    """Your balance and your seats."""
    return await casino.look(lambda store: accounts.profile(store, player))


@router.post("/me/refill", response_model=responses.Profile)
async def refill(casino: TheCasino, player: CurrentPlayer) -> Json:
    """Back to the starting balance, from below a tenth of it."""
    return await casino.change(lambda store: accounts.refill(store, player))
