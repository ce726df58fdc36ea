"""The coach's routes."""

from fastapi import APIRouter

from lucie.coach.questions import AdviceView
from lucie.keeping import views
from lucie.keeping.uses import coaching
from lucie.server.access.caller import Calling
from lucie.server.wire import requests
from lucie.server.wire.answers import Json, model_of
from lucie.server.wire.requests import IdInPath

router = APIRouter()


@router.post("/tables/{id}/advice", response_model=model_of(AdviceView))
async def give_advice(caller: Calling, id: IdInPath, question: requests.AdviceQuestion) -> Json:
    """The hint and the odds. The game is marked as assisted before they are sent."""
    return Json(await caller.consult(await caller.run(coaching.advice, id, **vars(question))))


@router.post("/tables/{id}/way-back", response_model=model_of(views.WayBackView))
async def find_way_back(caller: Calling, id: IdInPath, question: requests.Question) -> Json:
    """The last position that Undo may reach and that can be cleared without another shuffle."""
    return Json(await caller.consult(await caller.run(coaching.way_back, id, question.revision)))


@router.get("/tables/{id}/aids", response_model=model_of(views.AidsView))
async def read_aids(caller: Calling, id: IdInPath) -> Json:
    """What needs no solver, and is no assistance. It also sets the solver warming."""
    return Json(await caller.consult(await caller.run(coaching.aids, id)))


@router.post("/tables/{id}/review", response_model=model_of(views.ReviewView))
async def review_table(caller: Calling, id: IdInPath, question: requests.ReviewQuestion) -> Json:
    """Close an ended game and review it. Ask again with `findings` until there is a conclusion."""
    review = await caller.consult(await caller.run(coaching.review, id, question.findings))
    return Json(await caller.encode(review))
