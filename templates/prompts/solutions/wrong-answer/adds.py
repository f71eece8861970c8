width = int(input('Width: '))
height = int(input('Height: '))
print('Area:', width + height)
