import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        Mesh mesh = new Mesh();
        int n = Integer.parseInt(in.readLine());
        for (int k = 0; k < n; k++) {
            String[] parts = in.readLine().split(" ");
            mesh.change(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), parts[2].equals("+") ? 1 : -1);
        }
        System.out.print(mesh);
    }
}
