package datadir

import "os"

//go:fix inline
func GiveToOwner(f *os.File) { HandToOwner(f.Name()) }
