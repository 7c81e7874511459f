package moderator

import (
	"bytes"

	"github.com/induna/induna/store"
)

// The tests' records are small, and easier to compare in memory.

type Consignment struct {
	File []byte
	Name string
}

func (m *Moderator) Import(c Consignment) (Imported, error) {
	return m.ImportRecord(bytes.NewReader(c.File), c.Name)
}

func (m *Moderator) Export(as store.SeatRef) ([]byte, error) {
	var file bytes.Buffer
	err := m.WriteRecord(&file, as)
	return file.Bytes(), err
}

func (m *Moderator) Depart(d MoveRequest) ([]byte, error) {
	var file bytes.Buffer
	err := m.HandOver(&file, d)
	return file.Bytes(), err
}

func (m *Moderator) Mailbox(seat store.SeatRef) ([]byte, error) {
	var file bytes.Buffer
	err := m.WriteMbox(&file, seat)
	return file.Bytes(), err
}
