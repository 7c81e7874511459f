package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
)

// The sizes and flags of bbolt's file format, version 2.
const (
	headerSize, elementSize, bucketSize, metaSize = 16, 16, 16, 56

	branchPage, leafPage, freelistPage = 0x01, 0x02, 0x10
	bucketElement                      = 0x01
	longFreelist                       = 0xffff
)

var native = binary.NativeEndian

// survey reads a bbolt file's structure with every bound checked. bbolt's own
// check trusts the pages that it follows, and can crash on the damage it seeks.
type survey struct {
	file     *os.File
	pageSize uint64
	root     uint64
	// claimed has a place for each page in use or free.
	claimed []bool
	freed   []uint64
}

// checkPages looks at the headers and the list of free pages and, if thorough, at
// all the rest. Nothing may write meanwhile.
func (s *Store) checkPages(thorough bool) error {
	file, err := os.Open(s.file)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	pages := s.newSurvey(file)
	err = pages.readHead()
	if err == nil && thorough {
		err = pages.readTree()
	}
	if err != nil {
		return s.fail(err.Error())
	}
	return nil
}

func (s *Store) newSurvey(file *os.File) *survey {
	return &survey{file: file, pageSize: uint64(s.db.Info().PageSize)}
}

// readHead reads the headers, and the list of free pages, which bbolt keeps in order.
func (s *survey) readHead() error {
	meta, err := s.newestMeta()
	if err != nil {
		return err
	}
	info, err := s.file.Stat()
	if err != nil {
		return err
	}
	s.root = native.Uint64(meta[16:])
	freelist := native.Uint64(meta[32:])
	pages := native.Uint64(meta[40:])
	if uint64(info.Size()) < pages*s.pageSize {
		return fmt.Errorf("it is cut short, at %d of %d bytes", info.Size(), pages*s.pageSize)
	}
	s.claimed = make([]bool, pages)
	if err := s.claim(0, 2); err != nil {
		return err
	}
	return s.free(freelist)
}

// readTree reads every page in use, after readHead.
func (s *survey) readTree() error {
	if err := s.tree(s.root, nil, nil); err != nil {
		return err
	}
	for id, claimed := range s.claimed {
		if !claimed {
			return fmt.Errorf("page %d is neither in use nor free", id)
		}
	}
	return nil
}

// newestMeta needs both headers whole. Given one, bbolt would go back a transaction and say nothing.
func (s *survey) newestMeta() (newest []byte, err error) {
	for id := range uint64(2) {
		meta := make([]byte, metaSize+8)
		sum := fnv.New64a()
		if _, err := s.file.ReadAt(meta, int64(id*s.pageSize+headerSize)); err != nil {
			return nil, fmt.Errorf("its header cannot be read: %w", err)
		}
		sum.Write(meta[:metaSize])
		if sum.Sum64() != native.Uint64(meta[metaSize:]) {
			return nil, errors.New("one of its two headers fails its checksum, so its last change may be lost")
		}
		if newest == nil || native.Uint64(meta[48:]) > native.Uint64(newest[48:]) {
			newest = meta
		}
	}
	return newest, nil
}

func (s *survey) claim(first, count uint64) error {
	if size := uint64(len(s.claimed)); first >= size || count > size-first {
		return fmt.Errorf("it refers to page %d, which runs past its end", first)
	}
	for id := first; id < first+count; id++ {
		if s.claimed[id] {
			return fmt.Errorf("page %d is claimed twice", id)
		}
		s.claimed[id] = true
	}
	return nil
}

func badPage(id uint64) error { return fmt.Errorf("page %d is not what it should be", id) }

// page returns a page with its overflow.
func (s *survey) page(id uint64) ([]byte, error) {
	if err := s.claim(id, 1); err != nil {
		return nil, err
	}
	page := make([]byte, s.pageSize)
	_, err := s.file.ReadAt(page, int64(id*s.pageSize))
	if err == nil && native.Uint64(page) != id {
		return nil, badPage(id)
	}
	if more := uint64(native.Uint32(page[12:])); err == nil && more > 0 {
		if err := s.claim(id+1, more); err != nil {
			return nil, err
		}
		page = make([]byte, (1+more)*s.pageSize)
		_, err = s.file.ReadAt(page, int64(id*s.pageSize))
	}
	if err != nil {
		return nil, fmt.Errorf("page %d cannot be read: %w", id, err)
	}
	return page, nil
}

func (s *survey) free(id uint64) error {
	page, err := s.page(id)
	if err != nil {
		return err
	}
	count := uint64(native.Uint16(page[10:]))
	ids := page[headerSize:]
	if count == longFreelist {
		count = native.Uint64(ids)
		ids = ids[8:]
	}
	if native.Uint16(page[8:]) != freelistPage || count > uint64(len(ids)/8) {
		return badPage(id)
	}
	for i := range count {
		s.freed = append(s.freed, native.Uint64(ids[8*i:]))
		if err := s.claim(s.freed[i], 1); err != nil {
			return err
		}
	}
	return nil
}

// tree checks the pages under one. Its keys must run from low up to, but not including, high.
func (s *survey) tree(id uint64, low, high []byte) error {
	page, err := s.page(id)
	if err != nil {
		return err
	}
	return s.node(id, page, low, high)
}

func (s *survey) node(id uint64, page, low, high []byte) error {
	elements, ok := elementsOf(page)
	if !ok {
		return badPage(id)
	}
	for i, e := range elements {
		next := high
		if i+1 < len(elements) {
			next = elements[i+1].key
		}
		var err error
		switch {
		case bytes.Compare(e.key, low) < 0 || next != nil && bytes.Compare(e.key, next) >= 0:
			err = fmt.Errorf("the keys of page %d are out of order", id)
		case e.child != 0:
			err = s.tree(e.child, e.key, next)
		case !e.bucket:
		case len(e.value) < bucketSize:
			err = badPage(id)
		case native.Uint64(e.value) == 0:
			// A small bucket's only page is kept in its parent's.
			err = s.node(id, e.value[bucketSize:], nil, nil)
		default:
			err = s.tree(native.Uint64(e.value), nil, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// element is a key with its child page, in a branch, or its value, in a leaf.
type element struct {
	key, value []byte
	child      uint64
	bucket     bool
}

// elementsOf holds a page to how bbolt writes one: the keys and values packed in order behind the elements.
func elementsOf(page []byte) (elements []element, ok bool) {
	if len(page) < headerSize {
		return nil, false
	}
	kind := native.Uint16(page[8:])
	count := uint64(native.Uint16(page[10:]))
	end := headerSize + count*elementSize
	if kind != leafPage && (kind != branchPage || count == 0) || end > uint64(len(page)) {
		return nil, false
	}
	for i := range count {
		at := headerSize + i*elementSize
		field := func(n uint64) uint64 { return uint64(native.Uint32(page[at+4*n:])) }
		e := element{child: native.Uint64(page[at+8:])}
		start := at + field(0)
		keySize := field(1)
		valueSize := uint64(0)
		if kind == leafPage {
			e, start, keySize, valueSize = element{bucket: field(0) == bucketElement}, at+field(1), field(2), field(3)
		}
		if start != end || keySize == 0 || kind == leafPage && field(0) > bucketElement || kind == branchPage && e.child == 0 {
			return nil, false
		}
		end = start + keySize + valueSize
		if end > uint64(len(page)) {
			return nil, false
		}
		e.key = page[start : start+keySize]
		e.value = page[start+keySize : end]
		elements = append(elements, e)
	}
	// Whatever follows the last value is zero, so a count that has been lowered shows.
	return elements, len(bytes.TrimLeft(page[end:], "\x00")) == 0
}
