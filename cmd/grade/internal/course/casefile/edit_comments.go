package casefile

import "strings"

// withComments divides the lines of within among parts, which each start a line, and returns
// the range that each part owns. A comment belongs to the part below it, unless it follows a
// part directly and is indented under it or set apart from what comes next. Blank lines belong
// to the part above them.
func (s *source) withComments(parts []textRange, within textRange) []textRange {
	owned := make([]textRange, len(parts))
	start := within.start
	for i, part := range parts {
		end := within.end
		if i+1 < len(parts) {
			end = s.boundary(part, s.lineStart(parts[i+1].start))
		}
		owned[i], start = textRange{start, end}, end
	}
	return owned
}

// boundary returns the offset at which the lines that part owns end. That is at most next, the
// start of the next part's line.
func (s *source) boundary(part textRange, next int) int {
	end := min(s.nextLine(part.end), next)
	attached := true
	for at := end; at < next; at = s.nextLine(at) {
		switch line := s.restOfLine(at); {
		case isBlank(line) && (attached || at == end):
			end, attached = s.nextLine(at), false
		case indentation(line) > s.column(part.start):
			end = s.nextLine(at)
		}
	}
	return end
}

// commentsAbove returns the start of the comments directly above an offset's
// line, less the one that tells an editor about the whole file.
func (s *source) commentsAbove(offset int) int {
	start := s.lineStart(offset)
	for start > 0 {
		line := strings.TrimSpace(s.restOfLine(s.lineStart(start - 1)))
		if !strings.HasPrefix(line, "#") || strings.Contains(line, "yaml-language-server") {
			break
		}
		start = s.lineStart(start - 1)
	}
	return start
}
