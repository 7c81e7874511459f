package store

import (
	"cmp"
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

// Files lists the files that a line brings, so that their Data can be taken out or put back.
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

// Place is where a line comes in the logbook. A restored database uses old numbers again, so it starts a new era.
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

// Logbook stores the lines that have yet to be copied to the logbook.
type Logbook struct{ tx *Tx }

// Logbook gives access to the logbook's waiting lines.
func (tx *Tx) Logbook() Logbook { return Logbook{tx} }

// LastPosition returns the position of the last line, whether or not that is still waiting.
func (lb Logbook) LastPosition() (Place, error) {
	era, err := optional(get[int](lb.tx, clubBucket, key("era")))
	return Place{Era: era, Number: lb.tx.bucket(logbookBucket).sequence()}, err
}

// BeginEra gives later lines an era after one that is known, and after the database's own.
func (lb Logbook) BeginEra(known int) error {
	last, err := lb.LastPosition()
	if err != nil {
		return err
	}
	return put(lb.tx, clubBucket, key("era"), max(known, last.Era)+1)
}

// Add gives a line the next position, and keeps it until DeleteThrough. Its files must be stored already, and are not copied.
func (lb Logbook) Add(line LogLine) (err error) {
	if _, err := lb.tx.bucket(logbookBucket).nextSequence(); err != nil {
		return err
	}
	line.Place, err = lb.LastPosition()
	if err != nil {
		return err
	}
	return put(lb.tx, logbookBucket, numbered(nil, line.Number), line.Light())
}

// AddRows adds a line with the rows that the transaction has written since the last call, if there are any.
func (lb Logbook) AddRows(now time.Time) error {
	rows := lb.tx.rows
	lb.tx.rows = nil
	if rows == nil {
		return nil
	}
	return lb.Add(LogLine{At: now.UTC(), Rows: rows})
}

// Lines returns the waiting lines after a number, with their files: a few megabytes of them, or one that is larger.
func (lb Logbook) Lines(after uint64) ([]LogLine, error) {
	lines, err := lb.LinesWithoutFiles(after)
	if err != nil {
		return nil, err
	}
	for _, line := range lines {
		if err := lb.loadFiles(line); err != nil {
			return nil, err
		}
	}
	return lines, nil
}

// LinesWithoutFiles is Lines without reading their files.
func (lb Logbook) LinesWithoutFiles(after uint64) (lines []LogLine, err error) {
	const maxBytes = 4 << 20
	size := 0
	for k, stored := range lb.tx.bucket(logbookBucket).from(numbered(nil, after+1)) {
		if size >= maxBytes {
			break
		}
		line, err := decode[LogLine](lb.tx, logbookBucket, k, stored)
		if err != nil {
			return nil, err
		}
		size += len(stored)
		for _, file := range line.Files() {
			size += file.Size
		}
		if size > maxBytes && lines != nil {
			break
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// loadFiles fills in the Data of a line's files, but for any that have since been deleted. A line that format 1 left waiting has its own.
func (lb Logbook) loadFiles(line LogLine) (err error) {
	for _, row := range line.Rows {
		for i, file := range row.Files {
			row.Files[i].Data, err = lb.tx.Files().readFor(recordHolder(bucket(row.Table), row.Key), file.SHA256)
			if err != nil {
				return err
			}
		}
	}
	// The rest are the files of a game's press.
	line.Rows = nil
	for _, file := range line.Files() {
		if file.Data != nil {
			continue
		}
		file.Data, err = lb.tx.Files().Get(line.Change.Name, file.SHA256)
		if err != nil {
			return err
		}
	}
	return nil
}

// Rewrite lets edit change each waiting line, and stores those that it says it has changed.
func (lb Logbook) Rewrite(edit func(*LogLine) (changed bool, err error)) error {
	for after := uint64(0); ; {
		lines, err := lb.LinesWithoutFiles(after)
		if err != nil || len(lines) == 0 {
			return err
		}
		for _, line := range lines {
			changed, err := edit(&line)
			if err == nil && changed {
				err = put(lb.tx, logbookBucket, numbered(nil, line.Number), line)
			}
			if err != nil {
				return err
			}
			after = line.Number
		}
	}
}

// DeleteThrough deletes the lines up to one that is safe in the logbook.
func (lb Logbook) DeleteThrough(line LogLine) error {
	if err := lb.tx.bucket(logbookBucket).deleteBefore(numbered(nil, line.Number+1)); err != nil {
		return err
	}
	return put(lb.tx, clubBucket, lastDeletedKey, LogLine{Place: line.Place, At: line.At})
}

var lastDeletedKey = key("forgotten")

// lastDeleted returns the position and time of the last line that DeleteThrough was given.
func (lb Logbook) lastDeleted() (LogLine, error) {
	return optional(get[LogLine](lb.tx, clubBucket, lastDeletedKey))
}

// wrote reports whether this database wrote a line that was found in the logbook, or has caught up past it.
func (lb Logbook) wrote(line LogLine) (bool, error) {
	last, err := lb.LastPosition()
	if err != nil {
		return false, err
	}
	deleted, err := lb.lastDeleted()
	if err != nil {
		return false, err
	}
	waiting, err := optional(get[LogLine](lb.tx, logbookBucket, numbered(nil, line.Number)))
	if err != nil {
		return false, err
	}
	stillWaits := waiting.Place == line.Place && waiting.At.Equal(line.At)
	return line.Era < last.Era || line.Compare(deleted.Place) <= 0 || stillWaits, nil
}

var horizonKey = key("horizon")

// Horizon returns the time before which the logbook and the handled letters may have been deleted.
func (lb Logbook) Horizon() (time.Time, error) {
	return optional(get[time.Time](lb.tx, clubBucket, horizonKey))
}

// MoveHorizon must come before anything is deleted. It tells the logbook, so that an older backup finds
// out what it lacks. It also repeats there what must hold even then: who has been erased, and which numbers are taken.
func (lb Logbook) MoveHorizon(horizon, now time.Time) error {
	if err := putRow(lb.tx, clubBucket, horizonKey, horizon.UTC()); err != nil {
		return err
	}
	if err := repeatRows(lb.tx, clubBucket, key("count"), func(int) bool { return true }); err != nil {
		return err
	}
	if err := repeatRows(lb.tx, membersBucket, nil, func(m Member) bool { return m.Membership == Erased }); err != nil {
		return err
	}
	ofErased := func(p pastAddress) bool { return lb.tx.Members().IsErased(p.Member) }
	if err := repeatRows(lb.tx, pastAddressesBucket, nil, ofErased); err != nil {
		return err
	}
	return lb.AddRows(now)
}
