public class Mesh {
    // one extra row and column on each side, never printed
    private int[][] h = new int[202][202];

    public void change(int x, int y, int d) {
        boolean flat = true;
        for (int i = x; i <= x + 2; i++)
            for (int j = y; j <= y + 2; j++)
                if (i >= 1 && i <= 200 && j >= 1 && j <= 200 && h[i][j] != 0) flat = false;
        if (flat) {
            h[x + 1][y + 1] += d;
            return;
        }
        for (int i = x; i <= x + 2; i++)
            for (int j = y; j <= y + 2; j++)
                h[i][j] += d;
    }

    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int i = 1; i <= 200; i++) {
            for (int j = 1; j <= 200; j++) text.append(h[i][j]).append(" ");
            text.append("\n");
        }
        return text.toString();
    }
}
