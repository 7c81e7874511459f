package store

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

// LogLine is one thing that a backup would lack. Lines wait here until they have been
// copied to the logbook, which is kept outside the database.
type LogLine struct {
	Place
	At time.Time `json:"at"`
	// Seen are the marks of letters that were dealt with.
	Seen   []engine.Digest `json:"seen,omitempty"`
	Change *Change         `json:"change,omitempty"`
	Rows   []Row           `json:"rows,omitempty"`
}

// Files lists those that a line brings, so that their Data can be taken out or put back.
func (l *LogLine) Files() (files []*engine.File) {
	for _, row := range l.Rows {
		files = appendPointers(files, row.Files)
	}
	if l.Change != nil {
		for _, press := range l.Change.Press {
			files = appendPointers(files, press.Files)
		}
	}
	return files
}

func appendPointers(to []*engine.File, files []engine.File) []*engine.File {
	for i := range files {
		to = append(to, &files[i])
	}
	return to
}

// Light returns the line without its files' Data.
func (l LogLine) Light() LogLine {
	l.Rows = slices.Clone(l.Rows)
	for i, row := range l.Rows {
		l.Rows[i].Files = engine.Press{Files: row.Files}.Light().Files
	}
	if l.Change == nil {
		return l
	}
	l.Change = new(*l.Change)
	l.Change.Press = slices.Clone(l.Change.Press)
	for i, press := range l.Change.Press {
		l.Change.Press[i] = press.Light()
	}
	return l
}

// Place orders lines. A restored database uses old numbers again, so it starts a new era.
type Place struct {
	Era    int    `json:"era"`
	Number uint64 `json:"number"`
}

// Compare is negative if p comes first, and positive if other does.
func (p Place) Compare(other Place) int {
	return cmp.Or(cmp.Compare(p.Era, other.Era), cmp.Compare(p.Number, other.Number))
}

// Change is all that one transaction did to a game.
type Change struct {
	// Game is its ID. The rest is as the game stood afterwards.
	Game     engine.Digest `json:"game"`
	Name     string        `json:"name"`
	Revision int           `json:"revision"`
	Step     int           `json:"step"`
	Head     engine.Digest `json:"head"`
	Arrangements

	// Record is the whole of a game that began or moved in. Any other change has Acts and their Press.
	Record []byte         `json:"record,omitempty"`
	Acts   []engine.Act   `json:"acts,omitempty"`
	Press  []engine.Press `json:"press,omitempty"`
}

// LogbookKey returns what the club's logbook is sealed with.
func (s *Store) LogbookKey() engine.Digest { return s.club.Key }

// Sign derives a secret of the club's from a label.
func (tx *Tx) Sign(label string) engine.Digest { return tx.store.club.Key.Sign(label) }

// LastPosition returns the place of the last line.
func (self Logbook) LastPosition() (Place, error) {
	era, err := optional(get[int](self.tx, clubBucket, key("era")))
	return Place{era, self.tx.bucket(logbookBucket).Sequence()}, err
}

// BeginEra gives later lines an era after one that is known, and after the database's own.
func (self Logbook) BeginEra(known int) error {
	last, err := self.tx.Logbook().LastPosition()
	if err != nil {
		return err
	}
	return put(self.tx, clubBucket, key("era"), max(known, last.Era)+1)
}

// Add gives a line the next place, and keeps it until ForgetLines. Its files must be kept already, and are not copied.
func (self Logbook) Add(line LogLine) (err error) {
	if _, err := self.tx.bucket(logbookBucket).NextSequence(); err != nil {
		return err
	}
	line.Place, err = self.tx.Logbook().LastPosition()
	if err != nil {
		return err
	}
	return put(self.tx, logbookBucket, numbered(nil, line.Number), line.Light())
}

// Lines returns the waiting lines after a number, with their files: a few megabytes of them, or one that is larger.
func (self Logbook) Lines(after uint64) ([]LogLine, error) {
	lines, err := self.tx.Logbook().LinesWithoutFiles(after)
	if err != nil {
		return nil, err
	}
	for _, line := range lines {
		if err := self.tx.loadFiles(line); err != nil {
			return nil, err
		}
	}
	return lines, nil
}

// LinesWithoutFiles is Lines without reading their files.
func (self Logbook) LinesWithoutFiles(after uint64) (lines []LogLine, err error) {
	const most = 4 << 20
	size := 0
	c := self.tx.bucket(logbookBucket).Cursor()
	for k, stored := c.Seek(numbered(nil, after+1)); k != nil && size < most; k, stored = c.Next() {
		line, err := decode[LogLine](self.tx, logbookBucket, k, stored)
		if err != nil {
			return nil, err
		}
		size += len(stored)
		for _, file := range line.Files() {
			size += file.Size
		}
		if size > most && lines != nil {
			break
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// loadFiles leaves out any that has been erased or dropped since. A line that format 1 left waiting has its own.
func (tx *Tx) loadFiles(line LogLine) (err error) {
	for _, row := range line.Rows {
		for i, file := range row.Files {
			row.Files[i].Data, err = tx.fileOf(recordHolder(bucket(row.Table), row.Key), file.SHA256)
			if err != nil {
				return err
			}
		}
	}
	line.Rows = nil
	for _, file := range line.Files() {
		if file.Data != nil {
			continue
		}
		file.Data, err = tx.FilesTable().Get(line.Change.Name, file.SHA256)
		if err != nil {
			return err
		}
	}
	return nil
}

// Rewrite lets edit change each waiting line, and stores those that it reports it has.
func (self Logbook) Rewrite(edit func(*LogLine) (changed bool, err error)) error {
	for after := uint64(0); ; {
		lines, err := self.tx.Logbook().LinesWithoutFiles(after)
		if err != nil || len(lines) == 0 {
			return err
		}
		for _, line := range lines {
			changed, err := edit(&line)
			if err == nil && changed {
				err = put(self.tx, logbookBucket, numbered(nil, line.Number), line)
			}
			if err != nil {
				return err
			}
			after = line.Number
		}
	}
}

// DeleteThrough drops those up to one that is safe in the logbook.
func (self Logbook) DeleteThrough(through LogLine) error {
	forgotten := LogLine{Place: through.Place, At: through.At}
	return errors.Join(self.tx.dropBefore(logbookBucket, numbered(nil, through.Number+1)), put(self.tx, clubBucket, key("forgotten"), forgotten))
}

// CompareWith marks the database as Restored if a line from its logbook is one that
// it never wrote. That finds an old copy, however it was put in place.
func (s *Store) CompareWith(line LogLine) error {
	known := false
	err := s.View(func(tx *Tx) error {
		last, errLast := tx.Logbook().LastPosition()
		forgotten, errForgotten := tx.forgotten()
		own, err := optional(get[LogLine](tx, logbookBucket, numbered(nil, line.Number)))
		known = line.Era < last.Era || line.Compare(forgotten.Place) <= 0 || own.Place == line.Place && own.At.Equal(line.At)
		return errors.Join(err, errLast, errForgotten)
	})
	if err != nil || known {
		return err
	}
	return s.MarkCopy()
}

func (tx *Tx) forgotten() (LogLine, error) {
	return optional(get[LogLine](tx, clubBucket, key("forgotten")))
}
