fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let number: i32 = line.trim().parse().unwrap();
    println!("{}", number * 2);
}
