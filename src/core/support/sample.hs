module Main (main) where

main :: IO ()
main = do
  number <- readLn
  print (number * 2 :: Int)
