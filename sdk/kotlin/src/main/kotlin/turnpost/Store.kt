package turnpost

import java.io.File
import java.nio.file.Files
import java.nio.file.StandardCopyOption
import java.util.concurrent.ConcurrentHashMap
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock
import kotlinx.coroutines.withContext

/** Keeps a few strings: the session, and the queue of moves. */
public interface Store {
    public suspend fun read(key: String): String?

    public suspend fun write(key: String, value: String)
}

/** Forgets everything when the app stops. */
public class MemoryStore : Store {
    private val values = ConcurrentHashMap<String, String>()

    override suspend fun read(key: String): String? = values[key]

    override suspend fun write(key: String, value: String) {
        values[key] = value
    }
}

/** A file for each key. It does not encrypt, so give it a folder that is private and not backed up. */
public class FileStore(private val folder: File) : Store {
    private val mutex = Mutex()

    override suspend fun read(key: String): String? = inTurn { File(folder, key).takeIf { it.exists() }?.readText() }

    override suspend fun write(key: String, value: String): Unit = inTurn {
        folder.mkdirs()
        // Another store or process may be writing the same key.
        val draft = File(folder, "$key.${newKey()}")
        try {
            draft.outputStream().use {
                it.write(value.toByteArray())
                it.fd.sync()
            }
            Files.move(draft.toPath(), File(folder, key).toPath(), StandardCopyOption.ATOMIC_MOVE)
        } finally {
            draft.delete()
        }
    }

    private suspend fun <T> inTurn(use: () -> T): T = mutex.withLock { withContext(Dispatchers.IO) { use() } }
}
