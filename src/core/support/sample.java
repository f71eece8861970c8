import java.util.Scanner;

final class Sample {
    private Sample() {}

    public static void main(String[] args) {
        try (Scanner in = new Scanner(System.in)) {
            System.out.println(in.nextInt() * 2);
        }
    }
}
