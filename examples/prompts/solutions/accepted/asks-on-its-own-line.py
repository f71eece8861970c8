total = 0
while True:
    print('Enter an amount, or 0 to stop')
    amount = int(input())
    if amount == 0:
        break
    total += max(amount, 0)
    print('Refused' if amount < 0 else f'Total {total}')
