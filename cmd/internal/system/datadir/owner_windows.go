package datadir

// ActAsOwner has nothing to do: here a file inherits its folder's permissions, whoever makes it.
func ActAsOwner(string) error { return nil }

// AsCaller does something with the rights of whoever ran the program, which are the only ones.
func AsCaller[T any](do func() (T, error)) (T, error) { return do() }

// RemainOwner has nothing to give up.
func RemainOwner() error { return nil }

// HandToOwner has nothing to hand over.
func HandToOwner(string) {}
