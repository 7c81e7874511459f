package gametx

import (
	"fmt"
	"time"

	"github.com/induna/induna/engine"
)

// SendPress journals a signed piece by its digest, keeps its text beside the journal, and delivers it.
func (g *Game) SendPress(from engine.Role, press engine.Press, at time.Time) error {
	press.Salt = g.Secret.Sign(fmt.Sprint("press ", g.Match.Entries))
	for _, reader := range g.listeners(press.To) {
		g.deliver(PressDelivered{From: from, Reader: reader, Press: press})
	}
	return g.journalPress(from, press, at)
}

// KeepLabelled journals something that an order has only a label for, unless the game has it already.
func (g *Game) KeepLabelled(from engine.Role, labelled engine.Press, received time.Time) error {
	if g.games.tx.HasPress(g.Name, labelled.Digest()) {
		return nil
	}
	return g.journalPress(from, labelled, g.SealedAt(received))
}

func (g *Game) journalPress(from engine.Role, press engine.Press, at time.Time) error {
	if err := g.Apply(engine.Act{Kind: engine.ActPress, Role: from, At: at, Press: press.Digest()}); err != nil {
		return err
	}
	return g.keepPress(press)
}

func (g *Game) deliver(delivery PressDelivered) {
	g.Seat(delivery.Reader).Heard++
	g.emit(delivery)
}

func (g *Game) keepPress(press engine.Press) error {
	tx := g.games.tx
	g.press = append(g.press, press)
	// A restore brings an imported game's files after the press that lists them, which is then kept twice.
	if !tx.HasPress(g.Name, press.Digest()) {
		g.FileBytes += SizeOf(press.Files)
	}
	if err := tx.PutPress(g.Name, press); err != nil {
		return fmt.Errorf("storing press: %w", err)
	}
	return nil
}

// SizeOf adds up the bytes in some files.
func SizeOf(files []engine.File) int64 {
	var size int64
	for _, file := range files {
		size += int64(file.Size)
	}
	return size
}
