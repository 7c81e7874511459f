package webmail

import (
	"crypto/sha256"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"

	"github.com/induna/induna/mailer/message"
)

// These are as much as a moderator with the usual limits will pass on from one letter.
const (
	maxFileBytes = 10 << 20
	maxFiles     = 20
)

// maxUploadBytes leaves room over the limit, so that the refusal of a file can still hand back the text.
const maxUploadBytes = 2*maxFileBytes + maxFormBytes

var errTooManyFiles = problem{
	http.StatusRequestEntityTooLarge,
	fmt.Sprintf("A letter can carry %s, so nothing was sent. Take some off and try again.", fileLimits().Words),
}

// limitsOfFiles are for a form to state and its script to check.
type limitsOfFiles struct {
	Bytes, Count int
	Words        string
}

func fileLimits() limitsOfFiles {
	return limitsOfFiles{Bytes: maxFileBytes, Count: maxFiles, Words: fmt.Sprintf("up to %d files, and %d MB in all", maxFiles, maxFileBytes>>20)}
}

// attached returns the files that came with the form.
func (req *request) attached() ([]message.Enclosure, error) {
	if req.r.MultipartForm == nil {
		return nil, nil
	}
	var enclosures []message.Enclosure
	var total int64
	for _, upload := range req.r.MultipartForm.File["files"] {
		total += upload.Size
		if total > maxFileBytes || len(enclosures) == maxFiles {
			return nil, errTooManyFiles
		}
		data, err := readUpload(upload)
		if err != nil {
			return nil, fmt.Errorf("reading the attached file %q: %w", upload.Filename, err)
		}
		enclosures = append(enclosures, message.Enclosure{Name: upload.Filename, MediaType: mediaTypeOf(upload), Data: data, Exact: true})
	}
	return enclosures, nil
}

func readUpload(upload *multipart.FileHeader) ([]byte, error) {
	f, err := upload.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // It is only read.
	return io.ReadAll(f)
}

// mediaTypeOf takes the browser's word, unless that would make the file a part of the letter's own structure.
func mediaTypeOf(upload *multipart.FileHeader) string {
	mediaType, _, err := mime.ParseMediaType(upload.Header.Get("Content-Type"))
	kind, _, whole := strings.Cut(mediaType, "/")
	if err != nil || !whole || kind == "multipart" || kind == "message" {
		return "application/octet-stream"
	}
	return mediaType
}

// fingerprint tells one set of files from another.
func fingerprint(files []message.Enclosure) string {
	var digests strings.Builder
	for _, f := range files {
		fmt.Fprintf(&digests, "\n%q %x", f.Name, sha256.Sum256(f.Data))
	}
	return digests.String()
}
