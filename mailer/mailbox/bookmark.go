package mailbox

// Bookmark is what the inbox remembers of a folder. It only saves work and tells
// old mail from new: losing it cannot lose a letter or repeat one.
type Bookmark struct {
	// Validity is the folder's UIDVALIDITY, without which the rest means nothing.
	Validity uint32 `json:"validity"`
	// Found is the highest UID that the folder held when it was first seen.
	Found uint32 `json:"found"`
	// Left has the first and last UID of each run of letters that were looked at
	// and left where they were.
	Left [][2]uint32 `json:"left,omitempty"`
}

// Progress is the last letter that a sweep has dealt with, under its folder's UIDVALIDITY.
type Progress struct {
	Validity uint32 `json:"validity"`
	UID      uint32 `json:"uid"`
}
