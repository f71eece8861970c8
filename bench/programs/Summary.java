import java.util.Scanner;

public class Summary {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int least = 1000;
        int most = 0;
        int total = 0;
        for (int count = input.nextInt(); count > 0; count--) {
            int number = input.nextInt();
            least = Math.min(least, number);
            most = Math.max(most, number);
            total += number;
        }
        System.out.println(least + " " + most + " " + total);
    }
}
