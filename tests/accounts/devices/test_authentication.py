import pytest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "header", ["", "Bearer", "Bearer a b", "Basic YQ==", "Bearer é", "Bearer x"]
)
def test_a_bad_authorization_header_is_refused(anyone, header):
    answer = anyone.get("/me", headers={"Authorization": header})
    answer.refused(401, "unauthenticated")
    assert answer.headers["WWW-Authenticate"] == "Bearer"


def test_the_scheme_is_read_in_any_case(anyone, ada):
    anyone.get("/me", headers={"Authorization": f" bearer  {ada.token} "}).ok()
