import io.pagewire.Dsm;
import io.pagewire.SharedLongArray;
import java.util.concurrent.locks.Lock;

/** Every node adds one to a shared counter. Run it with {@code ./dsm run -n 4 examples/Hello.java}. */
public class Hello {
    public static void main(String[] args) {
        try (Dsm dsm = Dsm.join()) {
            SharedLongArray visits = dsm.longArray("visits", 1);
            Lock lock = dsm.lock("visits");
            lock.lock();
            try {
                visits.set(0, visits.get(0) + 1);
            } finally {
                lock.unlock();
            }
            dsm.barrier();
            if (dsm.rank() == 0) System.out.println(visits.get(0) + " nodes were here");
        }
    }
}
