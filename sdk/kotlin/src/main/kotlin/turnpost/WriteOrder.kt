package turnpost

import kotlinx.coroutines.Job

/** A call's place among the changes to its path. Each of [earlier] completes when that change has ended. */
internal class Place(val path: String, val earlier: List<Job>) {
    /** Completes when a later change replaces the whole thing, so that a retry of this one could only undo it. */
    val replaced = Job()
    val left = Job()

    fun leave() {
        left.complete()
    }
}

/** Lines up the changes to each path, so that they reach the server in the order in which the app made them. */
internal class WriteOrder {
    private val places = mutableListOf<Place>()

    fun join(call: Call): Place {
        if (call.method == "GET" || call.method == "POST") return Place(call.path, emptyList())
        return synchronized(places) {
            places.removeAll { it.left.isCompleted }
            val earlier = places.filter { it.path == call.path }
            Place(call.path, earlier.map { it.left }).also { place ->
                places += place
                if (call.method != "PATCH") earlier.forEach { it.replaced.complete() }
            }
        }
    }
}
