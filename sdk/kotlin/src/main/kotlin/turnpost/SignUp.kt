// Makes `register` and `upgrade` safe to repeat. If an earlier try got through, the server refuses
// the next. The password then proves that the account is the one that was asked for.
package turnpost

import kotlinx.serialization.json.JsonObject

internal val LOG_OUT = Call("POST", "/auth/logout")

internal fun isSignUp(call: Call): Boolean = call.path == "/auth/register" || call.path == "/auth/upgrade"

internal suspend fun Shared.signUp(call: Call, token: String?): JsonObject =
    if (call.body is Registration) register(call, call.body, token) else upgrade(call, call.body as NewAccount, token)

private suspend fun Shared.register(call: Call, form: Registration, token: String?): JsonObject {
    // Without this, each try for a name that is taken would count as a failed login to a stranger's account.
    val mayExist = session.unansweredSignUp() == form.username
    session.setUnansweredSignUp(form.username)
    val answer = try {
        wire.send(call, token)
    } catch (problem: Problem) {
        if (problem.isTemporary) throw problem
        if (!mayExist) session.setUnansweredSignUp(null)
        if (!mayExist || problem.errors.none { it.field == "username" }) throw problem
        logIn(Credentials(form.username, form.password, form.deviceName), problem)
    }
    session.setUnansweredSignUp(null)
    return answer
}

private suspend fun Shared.upgrade(call: Call, form: NewAccount, token: String?): JsonObject = try {
    wire.send(call, token)
} catch (problem: Problem) {
    if (problem.code != ProblemCode.NotAGuest) throw problem
    val proof = Session.fromJson(logIn(Credentials(form.username, form.password), problem))
    // The device keeps its token, which its push address belongs to.
    wire.send(LOG_OUT, proof.token)
    val user = wire.send(Call("GET", "/me"), token)
    if (user["id"].asString() != proof.user.id) throw problem
    objectOf(NOTHING, "token" to token, "user" to user)
}

private suspend fun Shared.logIn(credentials: Credentials, refusal: Problem): JsonObject = try {
    wire.send(Call("POST", "/auth/login", body = credentials), null)
} catch (problem: Problem) {
    throw if (problem.isTemporary) problem else refusal
}
