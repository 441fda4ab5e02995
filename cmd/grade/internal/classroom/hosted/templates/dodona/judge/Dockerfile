FROM golang:@GO@

COPY main.sh /main.sh
COPY grade /opt/grade/grade
RUN chmod 755 /main.sh /opt/grade/grade && chmod 711 /mnt && useradd --create-home runner

USER runner
ENV GRADE_CACHE=/home/runner/cache GOCACHE=/home/runner/cache/go
RUN mkdir /home/runner/workdir && /opt/grade/grade autograde warm @WARM@ --library @FLAGS@
WORKDIR /home/runner/workdir
