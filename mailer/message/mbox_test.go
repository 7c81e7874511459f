package message

import (
	"bytes"
	"slices"
	"testing"
	"time"
)

func TestAnMboxKeepsLinesThatLookLikeItsSeparator(t *testing.T) {
	letters := [][]byte{[]byte("Subject: a\n\nFrom here\n>From there\n\n"), []byte("Subject: b\n\nFrom: nobody\n\n")}
	var mbox []byte
	for _, letter := range letters {
		mbox = AppendMbox(mbox, "a@club.test", time.Unix(0, 0), bytes.ReplaceAll(letter[:len(letter)-1], []byte("\n"), []byte("\r\n")))
	}
	var got [][]byte
	err := ReadMbox(bytes.NewReader(mbox), 1000, func(raw []byte, _ bool) error { got = append(got, raw); return nil })
	if err != nil || !slices.EqualFunc(got, letters, bytes.Equal) || !bytes.HasPrefix(mbox, []byte("From a@club.test Thu Jan  1 00:00:00 1970\n")) {
		t.Errorf("got %q from %q", got, mbox)
	}
}
