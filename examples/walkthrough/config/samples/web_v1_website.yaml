apiVersion: web.example.com/v1
kind: Website
metadata:
  name: blog
spec:
  image: nginx:1.27
