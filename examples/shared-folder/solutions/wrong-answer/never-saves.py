from pathlib import Path

file = Path("balance.txt")
balance = (int(file.read_text()) if file.exists() else 0) + int(input())
print(balance)
