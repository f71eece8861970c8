total = 0
while amount := int(input('How much? ')):
    total += amount
    print('Total', total)
