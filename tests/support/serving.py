from config.server import polls


def environ(method, url, **headers):
    path, _, query = url.partition("?")
    given = {f"HTTP_{name.upper()}": value for name, value in headers.items()}
    path = path.encode().decode("latin-1")
    return {"REQUEST_METHOD": method, "PATH_INFO": path, "QUERY_STRING": query} | given


def polled(route):
    return polls.asked_by(environ("GET", f"/api/v1{route}", if_none_match='"any"'))


def confirmed(player, route, etag):
    request = environ("GET", route, authorization=f"Bearer {player.token}", if_none_match=etag)
    return polls.held_etag(polled(route), request)
