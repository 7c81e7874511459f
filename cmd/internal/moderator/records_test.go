package moderator_test

import (
	"bytes"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/store"
)

// The tests' records are small, and easier to compare in memory.

type recordFile struct {
	File []byte
	Name string
}

func (c *clubhouse) Import(r recordFile) (admin.Imported, error) {
	return c.ImportRecord(bytes.NewReader(r.File), r.Name)
}

func (c *clubhouse) Export(as store.SeatRef) ([]byte, error) {
	var file bytes.Buffer
	err := c.WriteRecord(&file, as)
	return file.Bytes(), err
}

func (c *clubhouse) Depart(d admin.MoveRequest) ([]byte, error) {
	var file bytes.Buffer
	err := c.HandOver(&file, d)
	return file.Bytes(), err
}

func (c *clubhouse) Mailbox(seat store.SeatRef) ([]byte, error) {
	var file bytes.Buffer
	err := c.WriteMbox(&file, seat)
	return file.Bytes(), err
}
