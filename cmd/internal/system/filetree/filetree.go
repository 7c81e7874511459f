// Package filetree carries a folder's files between a command and the daemon, which may be kept out of that folder.
//
// They travel as a tar stream of plain files and folders. No link is ever followed or made, and no name leads outside.
package filetree

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// File is one in a stream.
type File struct {
	// Name has / between its folders.
	Name               string
	Size               int64
	Executable, Folder bool
}

// Walk calls visit for each plain file and each folder within a root, in order of name.
// It returns the names of whatever else is there, such as links.
func Walk(root *os.Root, visit func(File) error) (others []string, err error) {
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		info, err := entry.Info()
		switch {
		case err != nil:
			return err
		case info.IsDir():
			return visit(File{Name: name, Folder: true})
		case info.Mode().IsRegular():
			return visit(File{Name: name, Size: info.Size(), Executable: info.Mode()&0o100 != 0})
		}
		others = append(others, name)
		return nil
	})
	return others, err
}

// Writer writes a stream.
type Writer struct{ out *tar.Writer }

// NewWriter begins one.
func NewWriter(to io.Writer) Writer { return Writer{out: tar.NewWriter(to)} }

// Begin starts a file, and returns where its bytes are to be written.
func (w Writer) Begin(f File) (io.Writer, error) {
	header := &tar.Header{Name: f.Name, Size: f.Size, Mode: int64(f.mode())}
	if f.Folder {
		header.Typeflag = tar.TypeDir
	}
	return w.out, w.out.WriteHeader(header)
}

// Add writes a whole file.
func (w Writer) Add(name string, data []byte) error {
	to, err := w.Begin(File{Name: name, Size: int64(len(data))})
	if err != nil {
		return err
	}
	_, err = to.Write(data)
	return err
}

// AddFolder writes all that is in one, with a prefix to each name. It refuses a folder that holds a link.
func (w Writer) AddFolder(folder, prefix string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // It was only read.
	others, err := Walk(root, func(f File) error {
		name := f.Name
		f.Name = prefix + name
		to, err := w.Begin(f)
		if err != nil || f.Folder {
			return err
		}
		return Read(root, name, func(from io.Reader) error {
			_, err := io.Copy(to, from)
			return err
		})
	})
	if err == nil && others != nil {
		return fmt.Errorf("%s is a link or a device, and not a plain file; put a copy in its place", filepath.Join(folder, others[0]))
	}
	return err
}

// Close ends the stream.
func (w Writer) Close() error { return w.out.Close() }

func (f File) mode() fs.FileMode {
	if f.Executable || f.Folder {
		return 0o700
	}
	return 0o600
}

// Each calls visit for each file in a stream, with its bytes.
func Each(from io.Reader, visit func(f File, data io.Reader) error) error {
	in := tar.NewReader(from)
	for {
		header, err := in.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("receiving a folder: %w", err)
		}
		f := File{Name: header.Name, Size: header.Size, Executable: header.Mode&0o100 != 0, Folder: header.Typeflag == tar.TypeDir}
		if err := visit(f, in); err != nil {
			return err
		}
	}
}

// Read opens a file for a function.
func Read(root *os.Root, name string, read func(io.Reader) error) error {
	file, err := root.Open(name)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	return read(file)
}

// Create makes a file or a folder, and any that lead to it, for its owner alone. A function writes the file's bytes.
// It is for copies, which can be made again, so nothing is synced.
func Create(root *os.Root, f File, write func(io.Writer) error) error {
	if f.Folder {
		return root.MkdirAll(f.Name, f.mode())
	}
	if err := root.MkdirAll(path.Dir(f.Name), 0o700); err != nil {
		return err
	}
	file, err := root.OpenFile(f.Name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, f.mode())
	if err != nil {
		return err
	}
	err = write(file)
	return errors.Join(err, file.Close())
}

// Save is Create for a file whose bytes can be read.
func Save(root *os.Root, f File, data io.Reader) error {
	return Create(root, f, func(to io.Writer) error {
		_, err := io.Copy(to, data)
		return err
	})
}

// Pipe runs a function that writes a stream beside one that reads it. The writer's error is the cause of any in the reader.
func Pipe(write func(io.Writer) error, read func(io.Reader) error) error {
	from, to := io.Pipe()
	written := make(chan error, 1)
	go func() {
		err := write(to)
		to.CloseWithError(err)
		written <- err
	}()
	errRead := read(from)
	if errRead == nil {
		_, errRead = io.Copy(io.Discard, from)
	}
	from.CloseWithError(errAbandoned)
	if err := <-written; err != nil && !errors.Is(err, errAbandoned) {
		return err
	}
	return errRead
}

var errAbandoned = errors.New("the files were no longer being read")
