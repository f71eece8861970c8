total = 0
while amount := int(input('Amount: ')):
    if amount < 0:
        print('Refused')
    else:
        total += amount
        print('Total', total)
