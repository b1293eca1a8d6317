FROM scratch
COPY kubectl-drift /
ENTRYPOINT ["/kubectl-drift"]
