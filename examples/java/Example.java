// Calls libfourfold through JNA: a key exchange, a signature and a batch. docs/c.md has the command that runs it.
import com.sun.jna.IntegerType;
import com.sun.jna.Library;
import com.sun.jna.Native;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Arrays;

public class Example {
    public static class Size extends IntegerType {
        public Size() { this(0); }
        public Size(long value) { super(Native.SIZE_T_SIZE, value, true); }
    }

    // C cannot see the length of a Java array. Each must be as long as fourfold.h says.
    public interface Fourfold extends Library {
        String fourfold_backend();
        String fourfold_error_message(int code);
        int fourfold_fourq_keygen(byte[] secret, byte[] publicKey);
        int fourfold_fourq_agree(byte[] secret, byte[] peer, Size peerLength, byte[] shared);
        int fourfold_fourq_public_key_many(Size n, byte[] secrets, byte[] publicKeys, int threads);
        int fourfold_schnorrq_keygen(byte[] secret, byte[] publicKey);
        int fourfold_schnorrq_sign(byte[] secret, byte[] message, Size length, byte[] signature);
        int fourfold_schnorrq_verify(byte[] publicKey, byte[] message, Size length, byte[] signature, int rules);
    }

    static final Fourfold C = Native.load("fourfold", Fourfold.class);
    static final int RULES_STRICT = 0;

    static void check(int code) {
        if (code != 0) throw new IllegalStateException(C.fourfold_error_message(code));
    }

    static byte[] agree(byte[] secret, byte[] peer) {
        byte[] shared = new byte[32];
        check(C.fourfold_fourq_agree(secret, peer, new Size(peer.length), shared));
        return shared;
    }

    public static void main(String[] args) {
        int n = 1000;
        byte[] secrets = new byte[32 * n], publicKeys = new byte[32 * n];
        new SecureRandom().nextBytes(secrets);
        check(C.fourfold_fourq_public_key_many(new Size(n), secrets, publicKeys, 0));

        byte[] secret = new byte[32], publicKey = new byte[32];
        check(C.fourfold_fourq_keygen(secret, publicKey));
        byte[] ours = agree(secret, Arrays.copyOf(publicKeys, 32));
        byte[] theirs = agree(Arrays.copyOf(secrets, 32), publicKey);
        System.out.println("same shared secret: " + Arrays.equals(ours, theirs));

        byte[] message = "hello".getBytes(StandardCharsets.UTF_8), signature = new byte[64];
        Size length = new Size(message.length);
        check(C.fourfold_schnorrq_keygen(secret, publicKey));
        check(C.fourfold_schnorrq_sign(secret, message, length, signature));
        check(C.fourfold_schnorrq_verify(publicKey, message, length, signature, RULES_STRICT));
        message[0]++;
        int code = C.fourfold_schnorrq_verify(publicKey, message, length, signature, RULES_STRICT);
        System.out.println("changed message: " + C.fourfold_error_message(code));
        System.out.println("backend: " + C.fourfold_backend());
    }
}
