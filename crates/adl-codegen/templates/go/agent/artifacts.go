package agent

import (
	"context"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/inference-gateway/adk/server"
	"github.com/inference-gateway/adk/types"
)

// The ADK files artifacts by context. One shelf for all keeps the caller's context ID out of paths.
const shelf = "files"

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9._-]|\.{2,}`)

// artifactStore is the ADK's service with URLs on the agent's own port.
type artifactStore struct {
	server.ArtifactService
	origin string
}

func (s artifactStore) CreateFileArtifact(_, name, description, filename string, data []byte, mediaType *string) (types.Artifact, error) {
	filename = safeName(filename)
	if mediaType == nil {
		mediaType = s.GetMimeTypeFromExtension(filename)
	}
	artifact, err := s.ArtifactService.CreateFileArtifact(shelf, name, description, filename, data, mediaType)
	if err == nil {
		link := s.origin + "/artifacts/" + artifact.ArtifactID + "/" + filename
		artifact.Parts[0].File.FileWithURI = &link
	}
	return artifact, err
}

func (s artifactStore) Exists(ctx context.Context, _, id, filename string) (bool, error) {
	return s.ArtifactService.Exists(ctx, shelf, safeName(id), safeName(filename))
}

func (s artifactStore) Retrieve(ctx context.Context, _, id, filename string) (io.ReadCloser, error) {
	return s.ArtifactService.Retrieve(ctx, shelf, safeName(id), safeName(filename))
}

func safeName(name string) string {
	if name = strings.Trim(unsafeInName.ReplaceAllString(path.Base(name), "_"), "."); name == "" {
		return "artifact"
	}
	return name
}

func (s artifactStore) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	file, err := s.Retrieve(r.Context(), shelf, r.PathValue("id"), r.PathValue("filename"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer func() { _ = file.Close() }()
	// A model wrote the content, so a browser must not run it.
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": r.PathValue("filename")}))
	w.Header().Set("Content-Type", *s.GetMimeTypeFromExtension(r.PathValue("filename")))
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_, _ = io.Copy(w, file)
}

func (s artifactStore) tool() server.Tool {
	create := func(ctx context.Context, args map[string]any) (string, error) {
		task, found := ctx.Value(server.TaskContextKey).(*types.Task)
		if !found {
			return "", errors.New("there is no task to attach the file to")
		}
		name, _ := args["filename"].(string)
		content, _ := args["content"].(string)
		artifact, err := s.CreateFileArtifact(shelf, safeName(name), "", name, []byte(content), nil)
		if err != nil {
			return "", err
		}
		s.AddArtifactToTask(task, artifact)
		return "Saved at " + *artifact.Parts[0].File.FileWithURI, nil
	}
	return server.NewBasicTool("create_artifact", "Save text as a file and attach it to the task.", textArguments("filename", "content"), create)
}

// artifactEvent translates an ADK artifact for the wire.
func artifactEvent(task a2a.TaskInfoProvider, artifact types.Artifact) a2a.Event {
	var parts []*a2a.Part
	for _, part := range artifact.Parts {
		switch {
		case part.Text != nil:
			parts = append(parts, a2a.NewTextPart(*part.Text))
		case part.Data != nil:
			parts = append(parts, a2a.NewDataPart(map[string]any(part.Data.Data)))
		case part.File != nil:
			file := a2a.NewFileURLPart(a2a.URL(orEmpty(part.File.FileWithURI)), "")
			if data, err := base64.StdEncoding.DecodeString(orEmpty(part.File.FileWithBytes)); err == nil && len(data) > 0 {
				file = a2a.NewRawPart(data)
			}
			file.Filename, file.MediaType = part.File.Name, part.File.MediaType
			parts = append(parts, file)
		}
	}
	event := a2a.NewArtifactEvent(task, parts...)
	if artifact.ArtifactID != "" {
		event.Artifact.ID = a2a.ArtifactID(artifact.ArtifactID)
	}
	event.Artifact.Name, event.Artifact.Description, event.LastChunk = orEmpty(artifact.Name), orEmpty(artifact.Description), true
	return event
}

func orEmpty(text *string) string {
	if text == nil {
		return ""
	}
	return *text
}
