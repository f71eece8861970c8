from pathlib import Path

file = Path("balance.txt")
balance = (int(file.read_text()) if file.exists() else 0) + int(input())
file.write_text(str(balance))
print(balance)
