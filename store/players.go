package store

import (
	"cmp"
	"errors"
	"fmt"
)

// Player is someone who has held a seat.
type Player struct {
	Address string `json:"address"`
	Number  uint64 `json:"number"`
	// Name is for the public to read, and may be empty.
	Name string `json:"name,omitempty"`
}

// PublicName gives nothing of the address away.
func (p Player) PublicName() string { return cmp.Or(p.Name, fmt.Sprint("Player ", p.Number)) }

// Player returns the one with an address, or ErrNotFound.
func (tx *Tx) Player(address string) (Player, error) {
	return get[Player](tx, playersBucket, addressKey(address))
}

// Players returns them all, in order of address.
func (tx *Tx) Players() ([]Player, error) { return scan[Player](tx, playersBucket, nil) }

// PutPlayer stores one that has changed.
func (tx *Tx) PutPlayer(p Player) error { return put(tx, playersBucket, addressKey(p.Address), p) }

// Enrol numbers an address if it is new. A name, if one is given, replaces any earlier.
func (tx *Tx) Enrol(address, name string) error {
	p, err := tx.Player(address)
	if errors.Is(err, ErrNotFound) {
		p.Address = address
		p.Number, err = tx.bucket(playersBucket).NextSequence()
	}
	if err != nil {
		return err
	}
	p.Name = cmp.Or(name, p.Name)
	return tx.PutPlayer(p)
}
