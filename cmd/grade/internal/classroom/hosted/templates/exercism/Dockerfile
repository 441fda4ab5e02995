FROM golang:@GO@

COPY . /opt/test-runner
WORKDIR /opt/test-runner
ENV GOCACHE=/opt/go-cache
RUN chmod 755 bin/grade bin/run.sh && \
    GRADE_CACHE=cache bin/grade autograde warm @WARM@ --library --course course @FLAGS@ && \
    chmod -R a+rX cache "$GOCACHE"

ENTRYPOINT ["/opt/test-runner/bin/run.sh"]
